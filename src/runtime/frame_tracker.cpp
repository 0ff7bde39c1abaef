#include "runtime/frame_tracker.hpp"

#include <algorithm>
#include <utility>

namespace tactus::runtime {
namespace {

/// A game that begins this many frames with no present is minimised, and will never present them.
constexpr std::size_t kUnpresentedFrames = 3;
constexpr Ns kRepeatWithin = 100 * kMillisecond;
constexpr Ns kWakeUpTime = 500 * kMicrosecond;

}  // namespace

FrameTracker::FrameTracker(tactus_pacer* pacer) : pacer_(pacer) {
  open_.reserve(kDeepestPipeline);
}

bool FrameTracker::ask(const Call& call, Tag tag) {
  if (open_.empty()) return true;
  OpenFrame& newest = open_.back();
  const bool nothing_since = !newest.tag && (tags_frames_ || call.thread == presenter_);
  const bool repeated = tag ? tag == newest.tag : nothing_since;
  if (repeated && call.time - newest.start < kRepeatWithin) return false;

  // A game thread that comes back just as a present returns was waiting for the render thread,
  // where we cannot see it. Its CPU time is then nearer to its work than the wall time is.
  Ns end = call.time;
  if (call.thread == newest.asked.thread && call.thread != presenter_ &&
      present_end_ > newest.start && call.time - present_end_ < kWakeUpTime) {
    end = std::min(end, newest.start + call.thread_cpu_time - newest.asked.thread_cpu_time);
  }
  end_game_stage(newest, end);
  return true;
}

void FrameTracker::begin(const tactus_frame& frame, const Call& asked, Tag tag) {
  if (open_.size() == kDeepestPipeline) {
    drop_before(open_.begin() + 1);
    marks_presents_ = false;
    tags_frames_ = false;
  }
  ++begun_since_present_;
  const Tag early = std::exchange(early_tag_, {});
  open_.push_back(
      {.id = frame.id, .start = frame.start_ns, .asked = asked, .tag = tag ? tag : early});
}

void FrameTracker::mark(Mark mark, std::uint64_t tag, Ns now) {
  const auto frame = find(tag);
  if (frame == open_.end()) {
    early_tag_.reset();
    // Frames that were under way when the game began to ask are still to be presented.
    const std::uint64_t oldest = open_.empty() ? 0 : open_.front().tag.value_or(0);
    if (mark == Mark::kPresent && tag < oldest && oldest - tag <= kDeepestPipeline) {
      marks_presents_ = true;
    }
    if (mark != Mark::kSimulationBegin) return;
    tags_frames_ = true;
    (open_.empty() || open_.back().tag ? early_tag_ : open_.back().tag) = tag;
  } else if (mark == Mark::kSimulationEnd) {
    end_game_stage(*frame, now);
  } else if (mark == Mark::kRenderBegin && !known(frame->render_begin)) {
    frame->render_begin = now;
  } else if (mark == Mark::kPresent) {
    frame->marked_for_present = true;
  }
}

void FrameTracker::waited(std::thread::id thread, Ns begin, Ns end) {
  waits_[wait_count_++ % waits_.size()] = {thread, begin, end};
}

std::uint64_t FrameTracker::submit(Tag tag) {
  if (open_.empty()) return 0;
  const auto tagged = find(tag);
  OpenFrame& frame = tagged != open_.end() ? *tagged : open_.front();
  frame.submitted_work = true;
  return frame.id;
}

FrameTracker::Presented FrameTracker::present(const Call& call, Tag tag) {
  presenter_ = call.thread;
  const auto chosen = choose_presented(call, tag);
  begun_since_present_ = 0;
  if (chosen == open_.end()) return {};
  drop_before(chosen);
  OpenFrame frame = open_.front();
  open_.erase(open_.begin());
  marks_presents_ = frame.marked_for_present;
  if (!frame.tag) tags_frames_ = false;

  const bool has_render_stage =
      known(frame.game_end) || known(frame.render_begin) || frame.asked.thread != call.thread;
  end_game_stage(frame, known(frame.render_begin) ? frame.render_begin : call.time);
  if (has_render_stage) {
    const Ns begin =
        known(frame.render_begin) ? frame.render_begin : std::max(frame.game_end, present_end_);
    report(frame.id, TACTUS_STAGE_RENDER, call.thread, std::min(begin, call.time), call.time);
  }
  return {frame.id, frame.submitted_work};
}

FrameTracker::Position FrameTracker::find(Tag tag) {
  return tag ? std::ranges::find(open_, tag, &OpenFrame::tag) : open_.end();
}

FrameTracker::Position FrameTracker::choose_presented(const Call& call, Tag tag) {
  const auto marked = std::ranges::find(open_, true, &OpenFrame::marked_for_present);
  const auto tagged = find(tag);
  // A present id need not count as the marks do, so it is believed only where they do not object.
  if (tagged != open_.end() && (tagged->marked_for_present || marked == open_.end())) return tagged;
  if (marked != open_.end() || marks_presents_ || open_.empty()) return marked;
  // Taking too new a frame mends itself, as a later present then finds none. Too old a one does
  // not.
  // The first present is slow to come, so the game thread fills its whole pipeline before it.
  const std::size_t too_many = known(present_end_) ? kUnpresentedFrames : kDeepestPipeline + 1;
  const bool newest = open_.back().asked.thread == call.thread || begun_since_present_ >= too_many;
  return newest ? open_.end() - 1 : open_.begin();
}

void FrameTracker::drop_before(Position position) {
  std::for_each(open_.begin(), position,
                [this](const OpenFrame& frame) { tactus_report_discarded(pacer_, frame.id); });
  open_.erase(open_.begin(), position);
}

void FrameTracker::end_game_stage(OpenFrame& frame, Ns end) {
  if (known(frame.game_end)) return;
  frame.game_end = std::max(end, frame.start);
  report(frame.id, TACTUS_STAGE_GAME, frame.asked.thread, frame.start, frame.game_end);
}

void FrameTracker::report(std::uint64_t id, tactus_stage stage, std::thread::id thread, Ns begin,
                          Ns end) {
  const std::size_t remembered = std::min(wait_count_, waits_.size());
  for (std::size_t age = remembered; age > 0; --age) {
    const Wait& wait = waits_[(wait_count_ - age) % waits_.size()];
    if (wait.thread != thread || wait.end <= begin || wait.begin >= end) continue;
    if (wait.begin > begin) tactus_report_span(pacer_, id, stage, begin, wait.begin);
    begin = std::min(wait.end, end);
  }
  tactus_report_stage(pacer_, id, stage, begin, end);
}

}  // namespace tactus::runtime
