#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "tools/capture/formats.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

tactus_display_kind display_kind_of(std::string_view name) {
  if (name == "fixed") return TACTUS_DISPLAY_FIXED;
  if (name == "variable") return TACTUS_DISPLAY_VARIABLE;
  return name == "immediate" ? TACTUS_DISPLAY_IMMEDIATE : TACTUS_DISPLAY_AUTO;
}

Ns to_instant(double milliseconds) {
  return to_signed_time(milliseconds, kMillisecond, kLongestCapture);
}

/// Reads our own columns. PresentMon's, beside them, are there for other tools.
class RecordingReader {
 public:
  RecordingReader(Text& text, const Header& header) : table_(text, header) {
    const std::array names = {"game", "render", "submit", "gpu"};
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      const auto column = [&](const char* part) {
        return table_.number({fmt::format("tactus{}{}ms", names[stage], part)});
      };
      stages_[stage] = {column("begin"), column("end"), column("work")};
    }
    for (std::size_t image = 0; image < generated_.size(); ++image) {
      generated_[image] = table_.number({fmt::format("tactusgenerated{}ms", image + 1)});
    }
  }

  Sources read() {
    table_.read([this](const Row& row) { return take(row); });
    run_.origin = "Tactus recording";
    run_.cpu_time_includes_waits = starts_at_present_ > rendered_ / 2;
    run_.latency_source =
        run_.cpu_time_includes_waits ? kFromPresent : "input sampling to the flip";
    run_.delta_source = run_.cpu_time_includes_waits ? kDeltaFromPresents : "the game's delta time";
    table_.report_damage(run_);
    return only(std::move(run_), process_);
  }

 private:
  [[nodiscard]] Frame frame_of(const Row& row) const {
    Frame frame{.start = to_instant(row[start_]),
                .present_begin = to_instant(row[present_begin_]),
                .present_end = to_instant(row[present_end_]),
                .displayed = to_instant(row[displayed_]),
                .delta = to_duration(row[delta_]),
                .input = to_instant(row[input_])};
    if (row[vblanks_] > 0)
      frame.vblanks_asked = static_cast<std::uint8_t>(std::min(row[vblanks_], 255.0));
    for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
      const auto& [begin, end, work] = stages_[stage];
      frame.stages[stage] = {to_instant(row[begin]), to_instant(row[end]), to_duration(row[work])};
    }
    if (known(frame.displayed)) frame.fate = Fate::kDisplayed;
    if (row[discarded_] > 0) frame.fate = Fate::kDiscarded;
    return frame;
  }

  Fault take(const Row& row) {
    Frame frame = frame_of(row);
    if (!known(frame.start)) return "no valid start";
    const auto before_start = [&](Ns time) { return known(time) && time < frame.start - kSecond; };
    const Ns previous_start = run_.frames.empty() ? kUnknown : run_.frames.back().start;
    if (frame.start < previous_start || before_start(frame.present_end) ||
        before_start(frame.displayed) || before_start(frame.stages[TACTUS_STAGE_GAME].end)) {
      return "its times disagree";
    }

    if (run_.frames.empty()) {
      if (row[application_] != "<unknown>") run_.name = printable(row[application_]);
      process_ = printable(row[process_id_]);
    } else {
      // The recorder drops frames, and not the game's time, when the disk falls behind.
      frame.after_gap = row[id_] > last_id_ + 1 || table_.skipped() != skipped_;
    }
    last_id_ = row[id_];
    skipped_ = table_.skipped();
    if (row[start_kind_] == "present") {
      ++starts_at_present_;
      if (!known(frame.delta) && !frame.after_gap) frame.delta = minus(frame.start, previous_start);
    }
    // The display is learned as the recording goes on, so the last word on it is the best.
    const tactus_display_kind kind = display_kind_of(row[display_kind_]);
    if (kind != TACTUS_DISPLAY_AUTO) run_.display_kind = kind;
    if (to_duration(row[refresh_]) > 0) run_.refresh_period_ns = row[refresh_] * kMillisecond;
    for (const NumberColumn& column : generated_) {
      if (const Ns flip = to_instant(row[column]); known(flip)) {
        table_.add_frame(run_.frames) = {.displayed = flip,
                                         .fate = Fate::kDisplayed,
                                         .generated = true,
                                         .after_gap = std::exchange(frame.after_gap, false),
                                         .vblanks_asked = frame.vblanks_asked};
      }
    }
    ++rendered_;
    table_.add_frame(run_.frames) = frame;
    return nullptr;
  }

  Table table_;
  TextColumn application_ = table_.text({"application"});
  TextColumn process_id_ = table_.text({"processid"});
  TextColumn start_kind_ = table_.text({"tactusstartkind"});
  TextColumn display_kind_ = table_.text({"tactusdisplaykind"});
  NumberColumn id_ = table_.number({"frameid"});
  NumberColumn start_ = table_.number({"tactusstartms"});
  NumberColumn delta_ = table_.number({"tactusdeltams"});
  NumberColumn present_begin_ = table_.number({"tactuspresentbeginms"});
  NumberColumn present_end_ = table_.number({"tactuspresentendms"});
  NumberColumn displayed_ = table_.number({"tactusdisplayms"});
  NumberColumn discarded_ = table_.number({"tactusdiscarded"});
  NumberColumn refresh_ = table_.number({"tactusrefreshms"});
  NumberColumn input_ = table_.number({"tactusinputms"});
  NumberColumn vblanks_ = table_.number({"tactusvblanksperimage"});
  std::array<NumberColumn, TACTUS_MAX_GENERATED_FRAMES> generated_;
  std::array<std::array<NumberColumn, 3>, TACTUS_STAGE_COUNT> stages_;

  Run run_;
  std::string process_;
  double last_id_ = kNoValue;
  std::size_t skipped_ = 0;
  std::size_t rendered_ = 0;
  std::size_t starts_at_present_ = 0;
};

}  // namespace

bool is_recording(const Header& header) {
  return header.has({"tactusstartms"});
}

Sources read_recording(Text& text, const Header& header) {
  return RecordingReader(text, header).read();
}

}  // namespace tactus::capture
