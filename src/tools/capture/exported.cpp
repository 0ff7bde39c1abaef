#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "tools/capture/formats.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/table.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

/// Reads what --csv writes: the runs one after another, with durations in place of instants.
class ExportReader {
 public:
  ExportReader(Text& text, const Header& header) : table_(text, header) {}

  Sources read() {
    const std::vector<Row>& sample = table_.sample();
    std::vector<Step> order;
    for (std::size_t i = 1; i < sample.size(); ++i) {
      if (sample[i][index_] != 0) order.push_back({sample[i][time_] - sample[i - 1][time_]});
    }
    refuse_if_shuffled(order);
    table_.read([this](const Row& row) { return take(row); });
    for (Source& source : sources_) {
      Run& run = source.run;
      run.origin = "Tactus export";
      run.latency_source = run.delta_source = "as exported";
      // Only a tool that sees presents alone has a game stage and no render stage.
      run.cpu_time_includes_waits = !known(run.frames.back().stages[TACTUS_STAGE_RENDER].work);
      std::vector<Step> steps;
      for (std::size_t i = 1; i < run.frames.size() && steps.size() < 1000; ++i) {
        const Frame& frame = run.frames[i];
        if (known(frame.start) || !known(frame.frame_time)) continue;
        const Ns step = minus(frame.present_begin, run.frames[i - 1].present_begin);
        if (known(step)) steps.push_back({to_ms(step), static_cast<double>(frame.frame_time)});
      }
      // Release 0.1.0 did not write the column that says so.
      const bool generates = std::ranges::any_of(run.frames, &Frame::generated);
      if (!sample_ && !generates) run.sampled = steps.size() > 2 && is_sampled(steps, kMillisecond);
      table_.report_damage(run);
    }
    return std::move(sources_);
  }

 private:
  [[nodiscard]] Frame frame_of(const Row& row, Ns time) const {
    Frame frame{.displayed = plus(time, to_duration(row[latency_])),
                .delta = to_signed_time(row[delta_]),
                .frame_time = to_duration(row[frame_time_]),
                .generated = row[generated_] > 0};
    for (std::size_t stage = 0; stage < work_.size(); ++stage) {
      frame.stages[stage].work = to_duration(row[work_[stage]]);
    }
    // The time is the frame's start if it has one, which a latency or work implies.
    const bool started = known(frame.displayed) || known(frame.stages[TACTUS_STAGE_GAME].work);
    if (!frame.generated) (started ? frame.start : frame.present_begin) = time;
    if (!known(frame.displayed) && row[interval_] >= 0) {
      // Without a latency, only the intervals between flips are known.
      frame.displayed = plus(known(flip_) ? flip_ : time, to_duration(row[interval_]));
    }
    if (row[vblanks_] > 1) {
      frame.vblanks_asked = static_cast<std::uint8_t>(std::min(row[vblanks_], 255.0));
    }
    frame.stages[TACTUS_STAGE_GPU].end = minus(frame.displayed, to_signed_time(row[after_ready_]));
    if (known(frame.displayed)) frame.fate = Fate::kDisplayed;
    if (row[discarded_] > 0) frame.fate = Fate::kDiscarded;
    if (row[composed_] >= 0) {
      frame.presentation = row[composed_] > 0 ? Presentation::kComposed : Presentation::kDirect;
    }
    if (row[tearing_] >= 0) frame.sync = row[tearing_] > 0 ? Sync::kTearing : Sync::kVsync;
    return frame;
  }

  /// Flips without a latency are known only by the intervals between them, so they are placed from
  /// a guess until a row with a latency says where they were.
  void place_earlier_flips(const Row& row, const Frame& frame, std::vector<Frame>& earlier) {
    const Ns previous_flip = minus(frame.displayed, to_duration(row[interval_]));
    if (!known(previous_flip) || earlier.empty()) return;
    if (!known(flip_) && earlier.back().fate == Fate::kNotKnown) {
      earlier.back().fate = Fate::kDisplayed;
      earlier.back().displayed = flip_ = previous_flip;
      guessed_from_ = earlier.size() - 1;
    }
    if (!guessed_from_ || !(row[latency_] >= 0)) return;
    for (Frame& guessed : std::span(earlier).subspan(*guessed_from_)) {
      guessed.displayed = plus(guessed.displayed, minus(previous_flip, flip_));
    }
    guessed_from_.reset();
  }

  Fault take(const Row& row) {
    const Ns time = to_signed_time(row[time_], kSecond, kLongestCapture);
    if (!known(time)) return "no valid time";
    const bool new_run = sources_.empty() || row[run_] != name_ || row[index_] == 0;
    if (new_run) {
      if (sources_.size() == kMostRuns)
        throw Error(fmt::format("has more than {} runs", kMostRuns));
      name_ = row[run_];
      flip_ = kUnknown;
      guessed_from_.reset();
      sources_.push_back({.run = {.name = printable(name_)}, .repeats_a_test = true});
    }
    Frame frame = frame_of(row, time);
    place_earlier_flips(row, frame, sources_.back().run.frames);
    const bool interval_withheld =
        known(flip_) && known(frame.displayed) && std::isnan(row[interval_]);
    frame.after_gap = !new_run && (interval_withheld || row[index_] > last_index_ + 1);
    last_index_ = row[index_];
    if (frame.fate != Fate::kDiscarded) flip_ = frame.displayed;
    if (flip_ > kLongestCapture) flip_ = kUnknown;
    Run& run = sources_.back().run;
    table_.add_frame(run.frames) = frame;
    sensors_.read(row, run.frames.size() - 1, run.telemetry);
    run.sampled = !row[sample_].empty();
    run.samples_are_means = row[sample_] == "mean";
    run.always_composed = row[always_composed_] > 0;
    return nullptr;
  }

  Table table_;
  TextColumn run_ = table_.text({"run"});
  NumberColumn index_ = table_.number({"frame"});
  NumberColumn time_ = table_.number({"times"});
  NumberColumn frame_time_ = table_.number({"frametimems"});
  NumberColumn interval_ = table_.number({"displayintervalms"});
  NumberColumn latency_ = table_.number({"latencyms"});
  NumberColumn delta_ = table_.number({"deltams"});
  std::array<NumberColumn, TACTUS_STAGE_COUNT> work_ = {
      table_.number({"gamems"}), table_.number({"renderms"}), table_.number({"submitms"}),
      table_.number({"gpums"})};
  NumberColumn after_ready_ = table_.number({"readytodisplayms"});
  NumberColumn discarded_ = table_.number({"discarded"});
  NumberColumn generated_ = table_.number({"generated"});
  NumberColumn composed_ = table_.number({"composed"});
  NumberColumn always_composed_ = table_.number({"alwayscomposed"});
  NumberColumn tearing_ = table_.number({"tearing"});
  NumberColumn vblanks_ = table_.number({"vblanksasked"});
  TextColumn sample_ = table_.text({"sample"});
  SensorColumns sensors_{table_};

  Sources sources_;
  std::string name_;
  double last_index_ = kNoValue;
  Ns flip_ = kUnknown;                       // The last display time.
  std::optional<std::size_t> guessed_from_;  // The first frame whose flip is placed by a guess.
};

}  // namespace

bool is_export(const Header& header) {
  return header.has({"run"}) && header.has({"times"}) && header.has({"displayintervalms"});
}

Sources read_export(Text& text, const Header& header) {
  return ExportReader(text, header).read();
}

}  // namespace tactus::capture
