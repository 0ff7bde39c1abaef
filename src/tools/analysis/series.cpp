#include "tools/analysis/series.hpp"

#include <algorithm>

#include "library/record/large_pages.hpp"
#include "tools/analysis/background.hpp"

namespace tactus::analysis {
namespace {

/// As the source states it; else from this start to the next, or from the previous present.
float frame_time_of(const std::vector<Frame>& frames, std::size_t index) {
  const Frame& frame = frames[index];
  if (known(frame.frame_time)) return ms_or_absent(frame.frame_time);
  if (frame.generated) return kAbsent;
  if (known(frame.start)) {
    for (std::size_t next = index + 1; next < frames.size() && !frames[next].after_gap; ++next) {
      if (!frames[next].generated) return ms_between(frame.start, frames[next].start);
    }
    return kAbsent;
  }
  if (index == 0 || frame.after_gap) return kAbsent;
  const Frame& previous = frames[index - 1];
  return known(frame.present_begin) ? ms_between(previous.present_begin, frame.present_begin)
                                    : ms_between(previous.displayed, frame.displayed);
}

/// Follows the screen from one displayed frame to the next.
class Screen {
 public:
  struct Step {
    float interval = kAbsent;
    float animation_error = kAbsent;
  };

  Step advance(const Frame& frame) {
    if (frame.after_gap) *this = {};
    if (!frame.generated) {
      simulated_ = known(simulated_) && known(frame.delta) ? simulated_ + frame.delta : kUnknown;
    }
    if (!known(frame.displayed)) {
      // A frame whose fate is not known may have been shown, so it is no evidence of a miss.
      if (frame.fate != Fate::kDiscarded) *this = {};
      return {};
    }
    Step step;
    if (known(flip_) && frame.displayed >= flip_) {
      step.interval = ms_between(flip_, frame.displayed);
    }
    flip_ = frame.displayed;
    if (frame.generated) return step;
    if (known(simulated_) && known(rendered_flip_)) {
      step.animation_error = ms_or_absent(simulated_ - (frame.displayed - rendered_flip_));
    }
    rendered_flip_ = frame.displayed;
    simulated_ = 0;
    return step;
  }

 private:
  Ns flip_ = kUnknown;
  Ns rendered_flip_ = kUnknown;
  Ns simulated_ = kUnknown;  ///< Game time since `rendered_flip_`, discarded frames included.
};

Ns slowest_cpu_stage(const Frame& frame) {
  Ns slowest = kUnknown;
  for (const tactus_stage stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_RENDER, TACTUS_STAGE_SUBMIT}) {
    const Ns work = frame.stages[stage].work;
    if (known(work) && (!known(slowest) || work > slowest)) slowest = work;
  }
  return slowest;
}

template <typename... Columns>
void make_room(std::size_t count, Columns&... columns) {
  ((columns.reserve(count), prefer_large_pages(columns)), ...);
}

Series clock_columns(const std::vector<Frame>& frames, Ns origin) {
  Series series;
  make_room(frames.size(), series.time_s, series.frame_time);
  double now_s = 0;
  double next_s = 0;       // Where a frame with no instant of its own goes.
  float generated_ms = 0;  // Belongs to the next rendered frame.
  for (std::size_t index = 0; index < frames.size(); ++index) {
    const Frame& frame = frames[index];
    const float own_time = frame_time_of(frames, index);
    if (frame.generated) {
      if (present(own_time)) generated_ms += own_time;
      series.frame_time.push_back(kAbsent);
    } else {
      series.frame_time.push_back(own_time >= 0 ? own_time + generated_ms : kAbsent);
      generated_ms = 0;
    }

    if (const Ns instant = frame.instant(); known(instant) && !frame.generated) {
      if (!known(origin)) origin = instant - to_ns(next_s * 1e9);
      next_s = to_ms(instant - origin) / 1e3;
    }
    now_s = std::max(now_s, next_s);
    series.time_s.push_back(now_s);
    if (present(own_time)) next_s = now_s + own_time / 1e3;
  }
  if (known(origin)) series.origin = origin;
  return series;
}

Series pipeline_columns(const std::vector<Frame>& frames) {
  Series series;
  make_room(frames.size(), series.display_interval, series.latency, series.animation_error,
            series.cpu, series.gpu, series.ready_to_display, series.routes);
  Screen screen;
  for (const Frame& frame : frames) {
    const Screen::Step step = screen.advance(frame);
    series.display_interval.push_back(step.interval);
    series.animation_error.push_back(step.animation_error);
    series.latency.push_back(ms_between(std::max(frame.start, frame.input), frame.displayed));
    series.cpu.push_back(ms_or_absent(slowest_cpu_stage(frame)));
    series.gpu.push_back(ms_or_absent(frame.stages[TACTUS_STAGE_GPU].work));
    series.ready_to_display.push_back(ms_between(frame.ready(), frame.displayed));
    series.routes.push_back({frame.fate, frame.presentation, frame.sync});
  }
  return series;
}

}  // namespace

Series derive_series(const Run& run) {
  auto clock =
      in_background(run.frames.size(), [&] { return clock_columns(run.frames, run.time_zero); });
  Series series = pipeline_columns(run.frames);
  Series times = clock.get();
  series.origin = times.origin;
  series.time_s = std::move(times.time_s);
  series.frame_time = std::move(times.frame_time);
  return series;
}

}  // namespace tactus::analysis
