#include <algorithm>
#include <bitset>

#include "tools/report/exports.hpp"
#include "tools/report/json.hpp"
#include "tools/report/slices.hpp"
#include "tools/report/text_buffer.hpp"

namespace tactus::report {
namespace {

constexpr std::array<std::string_view, 6> kCategories = {"work", "wait", "queue",
                                                         "hit",  "miss", "marker"};
constexpr int kIdsARun = 100;

using Microseconds = Fixed<3>;

class TraceWriter {
 public:
  explicit TraceWriter(std::ostream& out) : out_(out) {}

  void write(const Document& document) {
    out_.add(kTraceBeginning);
    for (const Entry& entry : document.entries) {
      const bool first = process_ == 0;
      process_ += kIdsARun;
      named_.reset();
      out_.add(first ? "\n" : ",\n", metadata("process_name", process_, {{"name", entry.label}}));
      Slicer slicer(entry, [this](const Slice& slice) { add(slice); });
      for (std::size_t frame = 0; frame < entry.run.frames.size(); ++frame) slicer.slice(frame);
    }
    out_.add("\n]}\n");
  }

 private:
  /// Perfetto can look a thread up by its id alone, so no two runs share one.
  [[nodiscard]] int track_of(Lane lane, int row = 0) const {
    return process_ + 10 * (static_cast<int>(lane) + 1) + row;
  }

  [[nodiscard]] std::string metadata(const char* what, int track, const Json& arguments) const {
    return dump(
        {{"ph", "M"}, {"name", what}, {"pid", process_}, {"tid", track}, {"args", arguments}}, -1);
  }

  void name_track(int track, Lane lane) {
    named_.set(track - process_);
    const char* name = kLaneNames[static_cast<std::size_t>(lane)];
    out_.add(",\n", metadata("thread_name", track, {{"name", name}}), ",\n",
             metadata("thread_sort_index", track, {{"sort_index", track}}));
  }

  /// Leaves the event open, in the middle of its name.
  void begin_event(std::string_view phase, int track, Ns time, std::string_view category,
                   std::string_view name) {
    out_.add(",\n{\"ph\":\"", phase, R"(","pid":)", process_, R"(,"tid":)", track, R"(,"ts":)",
             Microseconds{std::max<Ns>(time, 0)}, R"(,"cat":")", category, R"(","name":")", name);
  }

  void add(const Slice& slice) {
    const int track = track_of(slice.lane, slice.row);
    if (!named_[track - process_]) name_track(track, slice.lane);
    const bool marker = slice.kind == Slice::kMarker;
    begin_event(marker ? "i" : "X", track, slice.begin, kCategories[slice.kind], slice.label);
    if (slice.kind == Slice::kWork || slice.kind == Slice::kShown) out_.add(" ", slice.frame);
    out_.add("\"");
    // A nanosecond short, so that no reader's rounding can make neighbours overlap.
    if (!marker) out_.add(R"(,"dur":)", Microseconds{slice.end - slice.begin - 1});
    out_.add(R"(,"args":{"frame":)", slice.frame);
    if (analysis::present(slice.tear_position)) {
      out_.add(R"(,"tear_position":)", Fixed<3>{to_ns(slice.tear_position * 1e3)});
    }
    out_.add("}}");
    if (known(slice.cause.time)) add_arrow(slice, track);
  }

  /// Each end of a flow binds to the slice around its time, and a flow only runs forward. So the
  /// arrow leaves the wait, unless the cause was over before the wait began.
  void add_arrow(const Slice& wait, int track) {
    std::pair tail(wait.begin + std::min(Slice::kInset, (wait.end - wait.begin) / 4), track);
    std::pair tip(wait.cause.time, track_of(wait.cause.lane));
    if (tip.first < tail.first) std::swap(tail, tip);
    ++arrows_;
    begin_event("s", tail.second, tail.first, "cause", wait.label);
    out_.add(R"(","id":)", arrows_, "}");
    begin_event("f", tip.second, tip.first, "cause", wait.label);
    out_.add(R"(","bp":"e","id":)", arrows_, "}");
  }

  TextBuffer out_;
  int process_ = 0;
  std::bitset<kIdsARun> named_;  ///< The tracks of this process that have a name.
  std::size_t arrows_ = 0;
};

}  // namespace

void write_trace(const Document& document, std::ostream& out) {
  TraceWriter(out).write(document);
}

}  // namespace tactus::report
