#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/exports.hpp"
#include "report/json.hpp"
#include "report/slices.hpp"

namespace tactus::report {
namespace {

constexpr std::array kCategories = {"work", "wait", "queue", "hit", "miss", "marker"};

int track_of(Lane lane, int row = 0) {
  return 10 * (static_cast<int>(lane) + 1) + row;
}

class TraceWriter {
 public:
  explicit TraceWriter(std::ostream& out) : out_(out) {}

  void write(const Document& document) {
    out_ << kTraceStart;
    for (const Entry& entry : document.entries) {
      ++process_;
      tracks_.clear();
      describe("process_name", 0, {{"name", entry.label}});
      Slicer slicer(entry, [this](const Slice& slice) { add(slice); });
      for (std::size_t frame = 0; frame < entry.run.frames.size(); ++frame) slicer.slice(frame);
    }
    out_ << "\n]}\n";
  }

 private:
  void begin_event() {
    line_.clear();
    line_.append(std::string_view(first_event_ ? "\n" : ",\n"));
    first_event_ = false;
  }

  void end_event() { out_.write(line_.data(), static_cast<std::streamsize>(line_.size())); }

  void describe(const char* what, int track, const Json& arguments) {
    begin_event();
    line_.append(dump(
        {{"ph", "M"}, {"name", what}, {"pid", process_}, {"tid", track}, {"args", arguments}}, -1));
    end_event();
  }

  /// Times are in microseconds, written exactly.
  void add_time(std::string_view key, Ns time) {
    time = std::max<Ns>(time, 0);
    fmt::format_to(fmt::appender(line_), FMT_COMPILE(",\"{}\":{}.{:03}"), key, time / kMicrosecond,
                   time % kMicrosecond);
  }

  void add(const Slice& slice) {
    const int track = track_of(slice.lane, slice.row);
    if (tracks_.insert(track).second) {
      describe("thread_name", track, {{"name", kLaneNames[static_cast<std::size_t>(slice.lane)]}});
      describe("thread_sort_index", track, {{"sort_index", track}});
    }
    begin_event();
    fmt::format_to(
        fmt::appender(line_),
        FMT_COMPILE("{{\"ph\":\"{}\",\"cat\":\"{}\",\"pid\":{},\"tid\":{},\"name\":\"{}"),
        slice.kind == Slice::kMarker ? 'i' : 'X', kCategories[slice.kind], process_, track,
        slice.label);
    if (slice.kind == Slice::kWork || slice.kind == Slice::kShown) {
      fmt::format_to(fmt::appender(line_), FMT_COMPILE(" {}"), slice.frame);
    }
    line_.push_back('"');
    add_time("ts", slice.begin);
    // A nanosecond short, so that no reader's rounding can make neighbours overlap.
    if (slice.kind != Slice::kMarker) add_time("dur", slice.end - slice.begin - 1);
    fmt::format_to(fmt::appender(line_), FMT_COMPILE(",\"args\":{{\"frame\":{}"), slice.frame);
    if (analysis::present(slice.tear_position)) {
      fmt::format_to(fmt::appender(line_), R"(,"tear_position":{:.3f})", slice.tear_position);
    }
    line_.append(std::string_view("}}"));
    end_event();
    if (known(slice.cause.time)) add_arrow(slice, track);
  }

  /// Each end of a flow binds to the slice around its time, and a flow only runs forward. So the
  /// arrow leaves the wait, unless the cause was over before the wait began.
  void add_arrow(const Slice& wait, int track) {
    std::array ends = {
        std::pair(wait.begin + std::min(Slice::kInset, (wait.end - wait.begin) / 4), track),
        std::pair(wait.cause.time, track_of(wait.cause.lane))};
    if (ends[1].first < ends[0].first) std::swap(ends[0], ends[1]);
    ++arrows_;
    for (const bool tip : {false, true}) {
      const auto& [time, on_track] = ends[tip ? 1 : 0];
      begin_event();
      fmt::format_to(fmt::appender(line_),
                     FMT_COMPILE("{{\"ph\":\"{}\",\"bp\":\"e\",\"cat\":\"cause\",\"name\":\"{}\","
                                 "\"id\":{},\"pid\":{},\"tid\":{}"),
                     tip ? 'f' : 's', wait.label, arrows_, process_, on_track);
      add_time("ts", time);
      line_.push_back('}');
      end_event();
    }
  }

  std::ostream& out_;
  fmt::memory_buffer line_;
  bool first_event_ = true;
  int process_ = 0;
  std::set<int> tracks_;  ///< Of this process, that have been named.
  std::size_t arrows_ = 0;
};

}  // namespace

void write_trace(const Document& document, std::ostream& out) {
  TraceWriter(out).write(document);
}

}  // namespace tactus::report
