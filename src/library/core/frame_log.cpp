#include "library/core/frame_log.hpp"

#include <algorithm>
#include <utility>

#include "library/base/invariant.hpp"

namespace tactus::core {

bool FrameLog::announce_extra_work(std::size_t stage, Ns extra) {
  if (stage >= kStages || extra < 0 || extra > tuning::reports::kLongestFrame) return false;
  next_announced_work_[stage] = extra;
  return true;
}

LoggedFrame& FrameLog::begin(Ns start) {
  assert_invariant(newest_ - newest_finished_ < kCapacity);  // Or one would be overwritten.
  LoggedFrame& frame = frames_[++newest_ % kCapacity];
  static constexpr LoggedFrame kBlank{};  // Copying it is quicker than building it.
  frame = kBlank;
  frame.id = newest_;
  frame.start = start;
  frame.announced_work = std::exchange(next_announced_work_, {});
  return frame;
}

LoggedFrame* FrameLog::add_span(FrameId id, std::size_t stage, Ns begin, Ns end, bool ends_stage) {
  LoggedFrame* frame = stage < kStages ? frame_if_plausible(id, begin, end) : nullptr;
  if (frame == nullptr) return nullptr;
  StageLog& log = frame->stages[stage];
  if (frame->inferred(stage)) {  // A real report replaces our guess.
    frame->inferred_stages ^= 1U << stage;
    frame->reported_kinds ^= 1U << stage;
    log = {};
  }
  if (ends_stage && frame->has(stage)) return nullptr;

  if (ends_stage && !known(log.work)) {
    // The usual case, a single span, leaves the larger table of spans untouched.
    log = {begin, end, end - begin, begin};
    return mark_reported(frame, stage);
  }
  SpanUnion& spans = spans_[id % kCapacity][stage];
  if (!known(log.work)) {
    spans.clear();
    log = {begin, end, 0, begin};
  } else if (log.work ==
             log.end - log.begin) {  // It has no gaps, so it may have skipped the table.
    spans.clear();
    spans.add(log.begin, log.end);
  }
  log.work += spans.add(begin, end);
  log.begin = std::min(log.begin, begin);
  if (end >= log.end) {
    log.end = end;
    log.last_span_begin = begin;
  }
  log.work = std::min(log.work, log.end - log.begin);
  return ends_stage ? mark_reported(frame, stage) : frame;
}

LoggedFrame* FrameLog::add_inferred_stage(FrameId id, std::size_t stage, Ns begin, Ns end) {
  if (!holds(id) || known((*this)[id].stages[stage].end)) return nullptr;
  LoggedFrame* frame = add_span(id, stage, begin, end, true);
  if (frame != nullptr) frame->inferred_stages |= 1U << stage;
  return frame;
}

LoggedFrame* FrameLog::add_present_call(FrameId id, Ns begin, Ns end) {
  LoggedFrame* frame = mark_reported(frame_if_plausible(id, begin, end), kPresentCall);
  if (frame != nullptr) {
    frame->present.call_begin = begin;
    frame->present.call_end = end;
  }
  return frame;
}

LoggedFrame* FrameLog::add_presentation(const tactus_presentation& presentation) {
  const FrameId id = presentation.frame_id;
  if (!holds(id) || (presentation.image != 0 && presentation.image != (*this)[id].images.generated))
    return nullptr;
  const bool discarded = presentation.discarded != 0;
  const Ns time = discarded ? (*this)[id].start : presentation.display_ns;
  LoggedFrame* frame = mark_reported(frame_if_plausible(id, time, time), kPresentation);
  if (frame == nullptr) return nullptr;

  Present& present = frame->present;
  present.mode = presentation.mode;
  if (discarded) {
    newest_discarded_ = std::max(newest_discarded_, id);
    return frame;
  }
  present.displayed = time;
  present.vblank_count = presentation.vblank_count;
  present.sync = presentation.sync;
  present.route = presentation.route;
  present.time_quality = presentation.time_quality;
  newest_displayed_ = std::max(newest_displayed_, id);
  return frame;
}

LoggedFrame* FrameLog::add_generated(const tactus_presentation& presentation) {
  const FrameId id = presentation.frame_id;
  if (!holds(id) || presentation.image >= (*this)[id].images.generated) return nullptr;
  if (presentation.discarded != 0) return find(id);
  LoggedFrame* frame = frame_if_plausible(id, presentation.display_ns, presentation.display_ns);
  if (frame == nullptr || known(frame->generated_flips[presentation.image])) return nullptr;
  frame->generated_flips[presentation.image] = presentation.display_ns;
  return frame;
}

LoggedFrame* FrameLog::add_input(FrameId id, Ns time) {
  LoggedFrame* frame = frame_if_plausible(id, time, time);
  if (frame != nullptr) frame->input = std::max(frame->input, time);
  return frame;
}

LoggedFrame* FrameLog::take_finished() {
  if (newest_finished_ == newest_ || awaits_reports((*this)[newest_finished_ + 1])) return nullptr;
  return &frames_[++newest_finished_ % kCapacity];
}

bool FrameLog::awaits_reports(const LoggedFrame& frame) const {
  using namespace tuning::reports;
  const FrameId id = frame.id;
  const bool overtaken_by_discards = newest_discarded_ > id && newest_displayed_ < id;
  if (overtaken_by_discards && !frame.has(kPresentation)) {
    return newest_ - id < kAwaitedInMailboxFrames;
  }
  if (!recent(id)) return false;
  if (newest_ < newest_abandoned_ + kFirstFrames) return true;
  if (id == newest_ && !frame.has(kPresentation)) return true;
  for (std::size_t kind = 0; kind < kReportKinds; ++kind) {
    // The first flip can come long after the first frame.
    const bool expected = arriving(kind) || (kind == kPresentation && newest_ <= kAwaitedFrames);
    if (expected && !frame.has(kind) && newest_with_[kind] < id + kReorderingFrames) return true;
  }
  return false;
}

void FrameLog::abandon_in_flight() {
  newest_abandoned_ = newest_;
  newest_with_ = {};
}

LoggedFrame* FrameLog::frame_if_plausible(FrameId id, Ns begin, Ns end) {
  using namespace tuning::reports;
  if (!holds(id)) return nullptr;
  LoggedFrame& frame = frames_[id % kCapacity];
  const bool in_time =
      begin >= frame.start - kClockError && begin <= end && end <= frame.start + kLongestFrame;
  return in_time ? &frame : nullptr;
}

/// Returns null for a report that the frame already has.
LoggedFrame* FrameLog::mark_reported(LoggedFrame* frame, std::size_t kind) {
  if (frame == nullptr || frame->has(kind)) return nullptr;
  frame->reported_kinds |= static_cast<std::uint8_t>(1U << kind);
  if (frame->id > newest_abandoned_) newest_with_[kind] = std::max(newest_with_[kind], frame->id);
  return frame;
}

}  // namespace tactus::core
