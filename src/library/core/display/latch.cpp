#include "library/core/display/latch.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kRepeatWindow = 100;  // Frames; a miss with none in this window may be a hiccup.
constexpr double kBurstWindow = 8;
constexpr double kHitForgetting = 2 * kMicrosecond;  // A frame.
constexpr double kSinkGain = 0.04;
constexpr double kDescentGrowth = 1.15;
constexpr double kMostReluctance = 6;
constexpr double kLongestPatience = 20000;
constexpr std::uint32_t kQuickTests = 12;
constexpr double kLongestLatch = 250 * kMillisecond;

}  // namespace

void LatchLearner::observe(double margin, bool passed_over, double period, double caution) {
  ++since_miss_;
  if (passed_over && margin - period > 0) {
    missed(margin - period, period, caution);
  } else {
    hit(margin, period, caution);
  }
  latch_ = std::min(latch_, kLongestLatch);
  floor_ = std::min(floor_, latch_);
}

void LatchLearner::slipped(double delay) {
  if (descent_ > 0) patience_ = std::min(4 * patience_, kLongestPatience);
  floor_ = std::max(delay, 0.0);
  latch_ = std::max(latch_, floor_);
  descent_ = since_miss_ = 0;
}

void LatchLearner::missed(double margin, double period, double caution) {
  if (margin <= floor_ && descent_ == 0) return;  // Only a slow frame.

  const double ceiling = std::max(peak_, tested_latch_) + 2 * caution;
  if (descent_ > 0 && margin < ceiling) confirm(period);
  if (margin < ceiling && (floor_ > 0 || descent_ > 0)) {
    // We sank or tested too far. A test takes strides, so the edge may lie two of them back.
    floor_ = std::max(margin, std::min(margin + 2 * descent_, tested_latch_ - caution));
    latch_ = floor_ + caution;
    step_ = 0;
  } else if (margin > closest_hit_ + 2 * caution && since_miss_ > 2 * kBurstWindow) {
    step_ = 0;  // Later frames than this have made it, so the compositor stalled.
  } else if (since_miss_ > kRepeatWindow) {
    // A hiccup may strike any frame; a latch strikes the one that came closest.
    if (margin < closest_hit_) floor_ = margin;
    latch_ = std::max(std::min(margin, latch_ + caution), floor_ > 0 ? floor_ + caution : 0);
    step_ = 0;
  } else {
    closest_hit_ = kLongestLatch;
    step_ = since_miss_ < kBurstWindow ? std::min(3 * step_ + caution, period / 2) : caution;
    floor_ = std::max(floor_, std::min(margin, last_miss_));
    latch_ = std::max(latch_, floor_) + step_;
    if (latch_ > tested_latch_ + period / 2) patience_ = kFirstPatience;
  }
  descent_ = 0;
  last_miss_ = margin;
  since_miss_ = 0;
}

void LatchLearner::confirm(double period) {
  // A compositor that cut in is likely to leave again, and costs a whole refresh while we miss it.
  const bool cut_in = tested_latch_ > quickest_ + 0.75 * period;
  if (!cut_in) quick_tests_ = 0;
  if (!cut_in || ++quick_tests_ > kQuickTests)
    patience_ = std::min(4 * patience_, kLongestPatience);
}

void LatchLearner::hit(double margin, double period, double caution) {
  closest_hit_ = std::min(closest_hit_ + kHitForgetting, margin);
  if (margin < floor_ - period / 2) {
    floor_ = std::max(0.0, floor_ - period);
    latch_ = std::clamp(latch_ - period, floor_, floor_ + caution);
    tested_latch_ = peak_ = 0;
  } else if (margin > floor_) {
    latch_ = std::min(latch_, margin);
  }
  if (since_miss_ == kBurstWindow) peak_ = latch_;
  if (since_miss_ > kRepeatWindow) quickest_ = std::min(quickest_, latch_);

  // A test costs a vblank however little there is to gain, so a short latch is tested less often.
  const double reluctance = std::clamp(period / (latch_ + 1), 1.0, kMostReluctance);
  if (floor_ > 0 && (descent_ > 0 || since_miss_ > patience_ * reluctance)) {
    if (descent_ == 0) {
      tested_latch_ = latch_;
      descent_ = caution / 16;
    }
    descent_ = std::min(descent_ * kDescentGrowth, period / 16);
    floor_ = std::max(0.0, floor_ - descent_);
    latch_ = std::max(floor_, latch_ - descent_);
  }
  const double rest = floor_ > 0 ? floor_ + caution : 0;
  if (latch_ > rest) latch_ = std::max(rest, latch_ - kSinkGain * (latch_ - rest) - kMicrosecond);
  if (latch_ == 0 && since_miss_ > 2 * patience_) descent_ = tested_latch_ = peak_ = 0;
}

}  // namespace tactus::core
