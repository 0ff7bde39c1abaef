#include "library/core/frame_log.hpp"

#include <algorithm>
#include <utility>

namespace tactus::core {
namespace {

/// An engine may stamp a stage just before the frame begins, and a GPU's clock is only calibrated.
constexpr Ns kClockError = 2 * kMillisecond;
/// A report is lost once this many later frames have had theirs.
constexpr FrameId kReordering = 4;
constexpr FrameId kMailboxPatience = FrameLog::kCapacity - 8;
/// It takes some frames to see which kinds of report this engine makes.
constexpr FrameId kFirstFrames = 8;

}  // namespace

Ns LoggedFrame::ready() const {
  Ns latest = start;
  for (const StageLog& stage : stages) latest = std::max(latest, stage.end);
  return latest;
}

tactus_frame_times LoggedFrame::times() const {
  tactus_frame_times times{.id = id,
                           .start_ns = start,
                           .held_ns = held,
                           .delta_ns = delta,
                           .predicted_display_ns = predicted_display,
                           .present_begin_ns = present_begin,
                           .present_end_ns = present_end,
                           .display_ns = displayed,
                           .animation_error_ns = animation_error,
                           .discarded = discarded() ? 1U : 0U,
                           .missed_vblanks = missed_vblanks};
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    const StageLog log = guessed(stage) ? StageLog{} : stages[stage];
    times.stages[stage] = {log.begin, log.end, log.work};
  }
  return times;
}

bool FrameLog::announce_extra_work(std::size_t stage, Ns extra) {
  if (stage >= kStages || extra < 0 || extra > kLongestFrame) return false;
  next_extra_work_[stage] = extra;
  return true;
}

LoggedFrame& FrameLog::begin(Ns start) {
  LoggedFrame& frame = frames_[++newest_ % kCapacity];
  static constexpr LoggedFrame kBlank{};  // Copying it is quicker than building it.
  frame = kBlank;
  frame.id = newest_;
  frame.start = start;
  frame.extra_work = std::exchange(next_extra_work_, {});
  return frame;
}

LoggedFrame* FrameLog::add_span(FrameId id, std::size_t stage, Ns begin, Ns end, bool last) {
  LoggedFrame* frame = stage < kStages ? plausible(id, begin, end) : nullptr;
  if (frame == nullptr) return nullptr;
  StageLog& log = frame->stages[stage];
  if (frame->guessed(stage)) {
    frame->inferred ^= 1U << stage;
    frame->reported ^= 1U << stage;
    log = {};
  }
  if (last && frame->has(stage)) return nullptr;

  if (last && !known(log.work)) {
    // The usual case, a single span, leaves the larger table of spans untouched.
    log = {begin, end, end - begin, begin};
    return mark(frame, stage);
  }
  SpanUnion& spans = spans_[id % kCapacity][stage];
  if (!known(log.work)) {
    spans.clear();
    log = {begin, end, 0, begin};
  } else if (log.work == log.end - log.begin) {
    spans.clear();
    spans.add(log.begin, log.end);
  }
  log.work += spans.add(begin, end);
  log.begin = std::min(log.begin, begin);
  if (end >= log.end) {
    log.end = end;
    log.resumed = begin;
  }
  log.work = std::min(log.work, log.end - log.begin);
  return last ? mark(frame, stage) : frame;
}

LoggedFrame* FrameLog::infer_stage(FrameId id, std::size_t stage, Ns begin, Ns end) {
  if (!holds(id) || known((*this)[id].stages[stage].end)) return nullptr;
  LoggedFrame* frame = add_span(id, stage, begin, end, true);
  if (frame != nullptr) frame->inferred |= 1U << stage;
  return frame;
}

LoggedFrame* FrameLog::add_present(FrameId id, Ns begin, Ns end) {
  LoggedFrame* frame = mark(plausible(id, begin, end), kPresent);
  if (frame != nullptr) {
    frame->present_begin = begin;
    frame->present_end = end;
  }
  return frame;
}

LoggedFrame* FrameLog::add_displayed(FrameId id, Ns time) {
  LoggedFrame* frame = mark(plausible(id, time, time), kFate);
  if (frame == nullptr) return nullptr;
  frame->displayed = time;
  newest_displayed_ = std::max(newest_displayed_, id);
  return frame;
}

LoggedFrame* FrameLog::add_discarded(FrameId id) {
  LoggedFrame* frame = holds(id) ? mark(&frames_[id % kCapacity], kFate) : nullptr;
  // One that the engine gave up before presenting it says nothing of the swap chain.
  if (frame != nullptr && (frame->has(kPresent) || frame->has(kGpu))) {
    newest_discarded_ = std::max(newest_discarded_, id);
  }
  return frame;
}

LoggedFrame* FrameLog::settle() {
  const FrameId id = settled_ + 1;
  if (id > newest_) return nullptr;
  // A mailbox may discard dozens of later frames before it shows this one.
  const bool overtaken = newest_discarded_ > id && newest_displayed_ < id;
  if (overtaken && !(*this)[id].has(kFate) && newest_ - id < kMailboxPatience) return nullptr;
  if (recent(id)) {
    if (newest_ < abandoned_ + kFirstFrames) return nullptr;
    if (id == newest_ && !(*this)[id].has(kFate)) return nullptr;
    const LoggedFrame& frame = (*this)[id];
    for (std::size_t kind = 0; kind < kReportKinds; ++kind) {
      const bool expected = arriving(kind) || (kind == kFate && newest_ <= kPatience);
      if (!frame.has(kind) && expected && newest_with_[kind] < id + kReordering) return nullptr;
    }
  }
  return settle_now();
}

LoggedFrame* FrameLog::settle_now() {
  return settled_ < newest_ ? &frames_[++settled_ % kCapacity] : nullptr;
}

void FrameLog::abandon_in_flight() {
  abandoned_ = newest_;
  newest_with_ = {};
}

LoggedFrame* FrameLog::plausible(FrameId id, Ns begin, Ns end) {
  if (!holds(id)) return nullptr;
  LoggedFrame& frame = frames_[id % kCapacity];
  const bool in_time =
      begin >= frame.start - kClockError && begin <= end && end <= frame.start + kLongestFrame;
  return in_time ? &frame : nullptr;
}

LoggedFrame* FrameLog::mark(LoggedFrame* frame, std::size_t kind) {
  if (frame == nullptr || frame->has(kind)) return nullptr;
  frame->reported |= static_cast<std::uint8_t>(1U << kind);
  if (frame->id > abandoned_) newest_with_[kind] = std::max(newest_with_[kind], frame->id);
  return frame;
}

}  // namespace tactus::core
