#include "runtime/guard.hpp"

#include <algorithm>

namespace tactus::runtime {
namespace {

constexpr Ns kSuspectTimeForTrial = 150 * kMillisecond;
constexpr Ns kPause = 250 * kMillisecond;  // A longer frame is a load, and says nothing of pacing.
constexpr Ns kSpellLength = 500 * kMillisecond;
constexpr int kSpellFrames = 20;
constexpr int kSettleFrames = Guard::kLag + 4;  // For the queue to fill or drain.
constexpr int kFramesAheadToStop = 30;
constexpr Ns kFirstRest = 15 * kSecond;
constexpr Ns kLongestRest = 240 * kSecond;
constexpr double kPlainLoss = 4;  // In tolerances. A smaller loss must be seen twice.

}  // namespace

void Guard::add(const Sample& sample) {
  const Ns interval = known(previous_) ? sample.presented - previous_ : 0;
  previous_ = sample.presented;
  if (interval <= 0 || interval - sample.held > kPause) return;

  if (phase_ == kBackedOff) {
    if (sample.presented >= rest_until_) enter(kPacedBefore);
    return;
  }
  frames_ahead_ =
      sample.rendered_ahead && sample.held > 0 ? frames_ahead_ + 1 : std::max(0, frames_ahead_ - 1);
  if (frames_ahead_ >= kFramesAheadToStop) {
    conclude(Harm::kNoLatencyGain, sample.presented);
  } else if (phase_ == kTrusting) {
    watch(sample, interval);
  } else {
    measure(sample, interval);
  }
}

void Guard::watch(const Sample& sample, Ns interval) {
  const Ns lost = std::min(sample.held, interval - sample.shortest_period);
  const Ns allowed = to_ns(sample.tolerance * static_cast<double>(interval));
  suspect_time_ = std::clamp<Ns>(suspect_time_ + lost - allowed, 0, kSuspectTimeForTrial);
  if (suspect_time_ == kSuspectTimeForTrial && sample.presented >= rest_until_) enter(kPacedBefore);
}

void Guard::measure(const Sample& sample, Ns interval) {
  if (settling_ > 0) {
    --settling_;
    return;
  }
  ++spell_.frames;
  spell_.duration += interval;
  spell_.latency_sum += sample.latency;
  if (spell_.duration < kSpellLength || spell_.frames < kSpellFrames) return;

  if (phase_ == kPacedBefore) {
    paced_ = spell_;
    enter(kUnpaced);
  } else if (phase_ == kUnpaced) {
    unpaced_ = spell_;
    enter(kPacedAfter);
  } else {
    judge(sample);
  }
}

void Guard::judge(const Sample& sample) {
  const double loss = 1 - unpaced_.period() / std::min(paced_.period(), spell_.period());
  Harm harm = Harm::kNone;
  if (std::min(paced_.latency(), spell_.latency()) >= unpaced_.latency()) {
    harm = Harm::kNoLatencyGain;
  }
  if (loss > sample.tolerance) harm = Harm::kCostsFrameRate;

  const bool sure = accused_once_ || harm == harm_ || loss > kPlainLoss * sample.tolerance;
  if (harm == Harm::kNone || sure) {
    conclude(harm, sample.presented);
    return;
  }
  accused_once_ = true;
  paced_ = spell_;
  enter(kUnpaced);
}

void Guard::conclude(Harm harm, Ns now) {
  rest_ = harm == harm_ ? std::clamp(2 * rest_, kFirstRest, kLongestRest) : kFirstRest;
  rest_until_ = now + rest_;
  harm_ = harm;
  suspect_time_ = 0;
  frames_ahead_ = 0;
  accused_once_ = false;
  enter(harm == Harm::kNone ? kTrusting : kBackedOff);
}

void Guard::enter(Phase phase) {
  phase_ = phase;
  spell_ = {};
  settling_ = kSettleFrames;
}

}  // namespace tactus::runtime
