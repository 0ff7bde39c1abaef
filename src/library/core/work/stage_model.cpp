#include "library/core/work/stage_model.hpp"

#include <algorithm>

#include "library/base/invariant.hpp"

namespace tactus::core {
namespace {

/// Whether a stage may have been held up by an earlier frame. Counting such a wait as work would
/// make us start earlier, which makes the wait longer, until the queue is full.
bool may_have_waited(const FrameLog& log, const LoggedFrame& frame, std::size_t stage) {
  using tuning::reports::kThreadWakeTime;
  if (stage == 0 || !log.holds(frame.id - 1)) return false;
  const LoggedFrame& previous = log[frame.id - 1];
  const StageLog& own = frame.stages[stage];
  // It may have waited for the same stage of the previous frame,
  if (own.end - own.work - kThreadWakeTime <= previous.stages[stage].end) return true;
  // for a later one,
  if (frame.has(stage - 1) && own.last_span_begin - kThreadWakeTime <= previous.ready())
    return true;
  // or for a flip to free a buffer.
  for (FrameId back = 0; back < tuning::stages::kSwapChainFrames; ++back) {
    const Ns flip = log.displayed_before(frame.id - back);
    if (known(flip) && std::abs(own.last_span_begin - flip) <= kThreadWakeTime) return true;
  }
  return false;
}

double share_of(Ns part, Ns whole) {
  return std::clamp(static_cast<double>(part) / static_cast<double>(whole + 1), 0.0, 1.0);
}

}  // namespace

void StageModel::observe(const LoggedFrame& frame, std::size_t stage, Ns upstream_overrun, Ns now) {
  using namespace tuning::stages;
  const StageLog& own = frame.stages[stage];
  const bool lost_one = forecast.newest() != 0 && frame.id != forecast.newest() + 1;
  const Ns lag = lost_one ? kLongestOverdue : std::min(now - own.end, kLongestOverdue);
  report_lag_ = std::max(lag, report_lag_ - report_lag_ / kReportLagMemoryFrames);
  forecast.observe(frame.id, std::max<Ns>(0, own.work - frame.announced_work[stage]),
                   upstream_overrun);
}

Ns StageModel::learn_handoff(const FrameLog& log, const LoggedFrame& frame, std::size_t stage,
                             const Upstream& upstream) {
  using namespace tuning::stages;
  const StageLog& own = frame.stages[stage];
  Ns seen = own.end - own.work - upstream.end;
  if (may_have_waited(log, frame, stage)) seen = std::min(seen, handoff(upstream.work));

  const Ns gap = std::clamp<Ns>(
      seen, 0, to_ns(kLargestGapRiseFactor * static_cast<double>(gap_)) + kLargestGapRise);
  gap_ += to_ns(kHandoffGain * static_cast<double>(gap - gap_));
  if (seen < 0 || overlap_share_ > 0) {
    overlap_share_ += kHandoffGain * (share_of(-seen, upstream.work) - overlap_share_);
    if (overlap_share_ < kNegligibleOverlapShare) overlap_share_ = 0;
  }
  return seen;
}

Ns StageModel::learn_shared_time(const StageLog& previous, const StageLog& own,
                                 const Upstream& upstream) {
  using namespace tuning::stages;
  const Ns shared = previous.end - own.begin;
  const double share = shared >= kLeastSharedTime ? share_of(shared, previous.work) : 0;
  if (share == 0 && shared_time_share_ == 0) return previous.end;

  // A frame that waited for the stage shows exactly when it came free. One that did not shows only
  // that it was free by then, so our own late start must not be taken for the stage's limit.
  const bool waited = own.begin - upstream.end > gap_ + kLeastSharedTime;
  const Ns free = std::min(own.begin, previous.end - shared_time(previous.work));
  if (waited && shared >= -tuning::reports::kThreadWakeTime) {
    shared_time_share_ += kSharedTimeGain * (share - shared_time_share_);
    if (shared_time(previous.work) == 0) shared_time_share_ = 0;
    return std::min(own.begin, previous.end);
  }
  if (share > shared_time_share_) shared_time_share_ = std::min(1.0, share + kSharedTimeStepShare);
  assert_invariant(shared_time_share_ >= 0 && shared_time_share_ <= 1);
  return free;
}

}  // namespace tactus::core
