#include "core/latch.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::core {
namespace {

constexpr double kRepeatWindow = 100;  // Frames; a miss with none in this window may be a hiccup.
constexpr double kBurstWindow = 8;
constexpr double kSinkGain = 0.04;
constexpr double kDescentGrowth = 1.15;
constexpr double kLongestPatience = 20000;
constexpr std::uint32_t kQuickTests = 12;
constexpr double kLongestLatch = 250 * kMillisecond;

}  // namespace

void LatchLearner::observe(double margin, bool passed_over, double period, double caution) {
  ++since_miss_;
  if (passed_over && margin - period > floor_) {
    missed(margin - period, period, caution);
  } else {
    hit(margin, period, caution);
  }
  latch_ = std::min(latch_, kLongestLatch);
  floor_ = std::min(floor_, latch_);
}

void LatchLearner::missed(double margin, double period, double caution) {
  if (descent_ > 0 && margin < tested_floor_ + 2 * caution) {
    confirm(margin, period);
    latch_ = floor_ + caution;
    step_ = caution;
  } else if (margin < latch_) {
    floor_ = margin;
    latch_ = std::max(latch_, floor_ + caution);
    return;
  } else if (since_miss_ > kRepeatWindow) {
    latch_ = std::min(margin, latch_ + caution);
    step_ = caution;
  } else {
    step_ = since_miss_ < kBurstWindow ? std::min(2 * step_ + caution, period / 2) : caution;
    floor_ = std::max(floor_, std::min(margin, last_miss_));
    latch_ = std::max(latch_, floor_) + step_;
    patience_ = kFirstPatience;
  }
  descent_ = 0;
  last_miss_ = margin;
  since_miss_ = 0;
}

void LatchLearner::confirm(double margin, double period) {
  floor_ = std::max(margin, floor_);
  // A compositor that cut in is likely to leave again, and costs a whole refresh while we miss it.
  const bool cut_in = floor_ > quickest_ + 0.75 * period;
  if (!cut_in) quick_tests_ = 0;
  if (!cut_in || ++quick_tests_ > kQuickTests)
    patience_ = std::min(4 * patience_, kLongestPatience);
}

void LatchLearner::hit(double margin, double period, double caution) {
  if (margin < floor_ - period / 2) {
    floor_ = std::max(0.0, floor_ - period);
    latch_ = std::clamp(latch_ - period, floor_, floor_ + caution);
  } else if (margin > floor_) {
    latch_ = std::min(latch_, margin);
  }

  if (since_miss_ > kRepeatWindow) quickest_ = std::min(quickest_, latch_);
  if (since_miss_ > patience_ && floor_ > 0) {
    if (descent_ == 0) {
      tested_floor_ = floor_;
      descent_ = caution / 16;
    }
    descent_ = std::min(descent_ * kDescentGrowth, period / 16);
    floor_ = std::max(0.0, floor_ - descent_);
    latch_ = std::max(floor_, latch_ - descent_);
  }
  const double rest = floor_ > 0 ? floor_ + caution : 0;
  if (latch_ > rest) latch_ = std::max(rest, latch_ - kSinkGain * (latch_ - rest) - kMicrosecond);
  if (latch_ == 0) descent_ = 0;
}

}  // namespace tactus::core
