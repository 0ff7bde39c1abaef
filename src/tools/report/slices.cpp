#include "tools/report/slices.hpp"

#include <algorithm>
#include <tuple>

namespace tactus::report {
namespace {

const char* label_of(WaitCause cause) {
  switch (cause) {
    case WaitCause::kPacer:
      return "Held by the pacer";
    case WaitCause::kFrameCap:
      return "Held by the frame cap";
    case WaitCause::kGame:
      return "Waits for the game thread";
    case WaitCause::kRender:
      return "Waits for the render thread";
    case WaitCause::kSubmit:
      return "Waits for the submit thread";
    case WaitCause::kGpu:
      return "Waits for the GPU";
    case WaitCause::kOcclusionQueries:
      return "Waits for occlusion queries";
    case WaitCause::kBackBuffer:
      return "Waits for a back buffer";
    case WaitCause::kPresent:
      return "Blocked in present";
    case WaitCause::kDisplay:
      return "Waits for a flip";
  }
  return "Waits";
}

Lane lane_of(WaitCause cause) {
  switch (cause) {
    case WaitCause::kFrameCap:
    case WaitCause::kGame:
      return Lane::kGame;
    case WaitCause::kRender:
      return Lane::kRender;
    case WaitCause::kSubmit:
      return Lane::kSubmit;
    case WaitCause::kGpu:
    case WaitCause::kOcclusionQueries:
      return Lane::kGpu;
    default:
      return Lane::kDisplay;
  }
}

bool spanned(const StageTimes& stage) {
  return known(stage.begin) && known(stage.end);
}

/// Less than this is only the rounding of a capture's columns.
constexpr Ns kLeastIdle = 10 * kMicrosecond;

/// The stage's idle time, less the part that it spent in this frame's present call, if any.
Ns unexplained_idle(const StageTimes& span, const Frame* presenting) {
  if (!known(span.idle())) return 0;
  if (presenting == nullptr) return span.idle();
  const Ns in_present =
      std::min(span.end, presenting->present_end) - std::max(span.begin, presenting->present_begin);
  return span.idle() - std::max<Ns>(in_present, 0);
}

/// The thread that presents.
tactus_stage last_cpu_stage(const Frame& frame) {
  if (spanned(frame.stages[TACTUS_STAGE_SUBMIT])) return TACTUS_STAGE_SUBMIT;
  return spanned(frame.stages[TACTUS_STAGE_RENDER]) ? TACTUS_STAGE_RENDER : TACTUS_STAGE_GAME;
}

}  // namespace

Slicer::Slicer(const Entry& entry, Sink sink)
    : entry_(entry), frames_(entry.run.frames), sink_(std::move(sink)) {
  origin_ = entry.series.origin;
  waits_.reserve(entry.run.waits.size());
  for (const Wait& wait : entry.run.waits) waits_.push_back(&wait);
  std::ranges::sort(waits_, {},
                    [](const Wait* wait) { return std::tie(wait->frame, wait->begin); });
}

void Slicer::slice(std::size_t frame) {
  if (std::ranges::any_of(frames_[frame].stages, spanned)) {
    for (int stage = 0; stage < TACTUS_STAGE_COUNT; ++stage) {
      slice_stage(frame, static_cast<tactus_stage>(stage));
    }
  } else if (const float time = entry_.series.frame_time[frame]; analysis::present(time)) {
    const Ns begin = origin_ + to_ns(entry_.series.time_s[frame] * 1e9);
    emit({begin, begin + from_ms(time), frame, Lane::kFrames, Slice::kWork, "Frame"});
  }
  slice_queue(frame);
  slice_display(frame);
  for (const Scanout& scanout :
       std::ranges::equal_range(entry_.run.scanouts, frame, {}, &Scanout::frame)) {
    const bool tear = scanout.kind == Scanout::kTear;
    emit({.begin = scanout.time,
          .end = scanout.time,
          .frame = frame,
          .lane = Lane::kDisplay,
          .kind = Slice::kMarker,
          .label = tear ? "Tear" : "Repeated scanout",
          .tear_position = tear ? scanout.position : analysis::kAbsent});
  }
}

void Slicer::slice_stage(std::size_t frame, tactus_stage stage) {
  const Frame& times = frames_[frame];
  const StageTimes& span = times.stages[stage];
  const auto lane = static_cast<Lane>(stage);
  // `emit` cuts off what overlaps earlier slices, so each piece of work can begin with the stage.
  const auto work_until = [&](Ns end) {
    if (!spanned(span)) return;
    const char* label = known(span.work) ? "Frame" : "Works or idles on frame";
    emit({span.begin, std::min(span.end, end), frame, lane, Slice::kWork, label});
  };
  for (const Wait* wait : std::ranges::equal_range(waits_, frame, {}, &Wait::frame)) {
    if (wait->stage != stage) continue;
    work_until(wait->begin);
    emit({wait->begin, wait->end, frame, lane, Slice::kWait, label_of(wait->cause), 0,
          cause_of(*wait)});
  }
  const bool presents =
      stage == last_cpu_stage(times) && known(times.present_begin) && known(times.present_end);
  // A capture says how long a stage was idle within a frame, but not when. The work is put last,
  // since the stage's end is when the work was done.
  if (const Ns idle = unexplained_idle(span, presents ? &times : nullptr);
      waits_.empty() && idle >= kLeastIdle) {
    emit({span.begin, span.begin + idle, frame, lane, Slice::kWait, "Idle at some point"});
  }
  if (waits_.empty() && presents) {
    work_until(times.present_begin);
    emit({times.present_begin, times.present_end, frame, lane, Slice::kWait, "In present"});
  }
  work_until(span.end);
}

void Slicer::slice_queue(std::size_t frame) {
  const Frame& times = frames_[frame];
  const Ns ready = known(times.ready()) ? times.ready() : times.present_begin;
  if (!known(ready)) return;
  if (times.fate == Fate::kDiscarded) {
    emit({ready, ready, frame, Lane::kQueue, Slice::kMarker, "Discarded"});
  } else if (known(times.ready()) && known(times.displayed)) {
    const auto& ends = row_ends_[static_cast<std::size_t>(Lane::kQueue)];
    auto row = std::ranges::find_if(ends, [&](Ns end) { return end <= ready - origin_; });
    if (row == ends.end()) row = std::ranges::min_element(ends);
    emit({ready, times.displayed, frame, Lane::kQueue, Slice::kQueued, "Queued",
          static_cast<int>(row - ends.begin())});
  }
}

void Slicer::slice_display(std::size_t frame) {
  const Ns flip = frames_[frame].displayed;
  if (!known(flip)) return;
  std::size_t next = frame + 1;
  while (next < frames_.size() && frames_[next].fate == Fate::kDiscarded) ++next;
  const analysis::Refresh& refresh = entry_.metrics.refresh;
  const bool replaced =
      next < frames_.size() && analysis::present(entry_.series.display_interval[next]);
  const Ns length =
      replaced ? frames_[next].displayed - flip : from_ms(refresh.period_ms.value_or(1));

  const long vblanks =
      refresh.fixed() ? std::max(1L, refresh.vblanks_in(analysis::ms_or_absent(length))) : 1;
  const Ns period = length / vblanks;
  const char* label = frames_[frame].generated ? "Shows generated frame" : "Shows frame";
  emit({flip, flip + period, frame, Lane::kDisplay, Slice::kShown, label});
  constexpr long kMostMisses = 120;  // The last one covers the rest of a long pause.
  for (long missed = 1; missed < std::min(vblanks, kMostMisses + 1); ++missed) {
    const Ns end = missed == kMostMisses ? length : (missed + 1) * period;
    emit({flip + missed * period, flip + end, frame, Lane::kDisplay, Slice::kMissed,
          "Missed vblank"});
  }
}

Slice::Cause Slicer::cause_of(const Wait& wait) const {
  Slice::Cause cause{lane_of(wait.cause), wait.cause_frame};
  // The pacer aims at the frame's own vblank; a cap counts from the previous start.
  if (wait.cause == WaitCause::kPacer) cause.frame = wait.frame;
  if (wait.cause == WaitCause::kFrameCap) cause.frame = wait.frame - std::size_t{1};
  if (cause.frame >= frames_.size()) return {};
  const Frame& other = frames_[cause.frame];
  if (cause.lane == Lane::kDisplay) {
    if (known(other.displayed)) cause.time = other.displayed + Slice::kInset - origin_;
  } else if (const StageTimes& span = other.stages[static_cast<std::size_t>(cause.lane)];
             spanned(span) && span.end - span.begin > 2 * Slice::kInset) {
    const Ns moment = wait.cause == WaitCause::kFrameCap ? span.begin : wait.end - Slice::kInset;
    cause.time = std::clamp(moment, span.begin + Slice::kInset, span.end - Slice::kInset) - origin_;
  }
  return cause;
}

void Slicer::emit(Slice slice) {
  slice.begin -= origin_;
  slice.end -= origin_;
  if (slice.kind != Slice::kMarker) {
    Ns& row_end = row_ends_[static_cast<std::size_t>(slice.lane)][slice.row];
    slice.begin = std::max(slice.begin, row_end);
    if (slice.end <= slice.begin) return;
    row_end = slice.end;
  }
  sink_(slice);
}

}  // namespace tactus::report
