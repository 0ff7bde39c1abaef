#include "library/core/delta/usual_delta.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace tactus::core {
namespace {

constexpr Ns percent_of(Ns time, Ns percent) {
  return time * percent / 100;
}

}  // namespace

void UsualDelta::observe(Ns raw) {
  using namespace tuning::delta;
  raw = std::min(raw, kLongestUsualDelta);
  if (size_ >= kRefillFrames) before_slowdown_ = 0;
  if (raw <= before_slowdown_ + percent_of(before_slowdown_, kLargeChangePercent)) undo_slowdown();

  const int side = (raw > usual_) - (raw < usual_);
  streak_ = side != 0 && side == side_ ? streak_ + 1 : 1;
  side_ = side;

  const bool hitch = settled() && raw - usual_ > percent_of(usual_, kHitchPercent);
  if (size_ == kWindow) sorted_.erase(back(kWindow - 1).levelled);
  ++newest_;
  size_ = std::min(size_ + 1, kWindow);
  back(0) = {raw, raw, hitch};
  refilling_ = level_refill();
  sorted_.insert(back(0).levelled);

  if (settled() && rate_changed()) {
    const std::size_t frames = frames_like_the_latest();
    if (frames >= kConfirmLargeChangeFrames) restart_from_last(frames);
  }
  // A lone hitch counts for nothing, while long frames that keep coming, as at 40 fps on a 60 Hz
  // display, count in full.
  usual_ = sorted_.winsorised_mean(kOutlierFrames);
}

// The long frames were one long hitch, and the rate is what it was before them.
void UsualDelta::undo_slowdown() {
  usual_ = std::exchange(before_slowdown_, 0);
  Ns excess = 0;
  for (std::size_t age = 0; age < size_; ++age) excess += back(age).levelled - usual_;
  samples_.fill({usual_, usual_, false});
  size_ = kWindow;
  back(0) = {usual_ + excess, usual_ + excess, true};
  sort_window();
}

// Moves time from recent hitches to the latest frame if it is short, which keeps the window's sum.
bool UsualDelta::level_refill() {
  using namespace tuning::delta;
  Sample& latest = back(0);
  for (std::size_t age = 1; age < std::min(size_, kRefillFrames + 1); ++age) {
    Sample& earlier = back(age);
    if (!earlier.hitch) continue;
    const Ns moved = std::max<Ns>(std::min(usual_ - latest.levelled, earlier.levelled - usual_), 0);
    sorted_.erase(earlier.levelled);
    earlier.levelled -= moved;
    sorted_.insert(earlier.levelled);
    latest.levelled += moved;
  }
  return latest.levelled != latest.raw;
}

bool UsualDelta::rate_changed() const {
  using namespace tuning::delta;
  if (streak_ >= (refilling_ ? kRefillFrames : kConfirmSmallChangeFrames)) return true;
  for (std::size_t age = 0; age < kConfirmLargeChangeFrames; ++age) {
    const Ns change = (back(age).levelled - usual_) * side_;
    if (change <= percent_of(usual_, kLargeChangePercent)) return false;
  }
  return true;
}

std::size_t UsualDelta::frames_like_the_latest() const {
  using namespace tuning::delta;
  const Ns latest = back(0).raw;
  const auto alike = [latest](Ns raw) {
    return std::abs(raw - latest) <= percent_of(std::max(raw, latest), kAlikePercent);
  };
  // Frames from before a large change can begin its streak, by being a little noisy.
  const Ns halfway = (latest + usual_) / 2;
  const bool large = std::abs(latest - usual_) > percent_of(usual_, kLargeChangePercent);
  std::size_t frames = 1;
  for (; frames < std::min(streak_, size_); ++frames) {
    const Ns raw = back(frames).raw;
    if (!alike(raw) || (large && (raw - halfway) * side_ < 0)) break;
  }
  return frames;
}

void UsualDelta::restart_from_last(std::size_t frames) {
  using namespace tuning::delta;
  const bool slowdown = back(0).raw - usual_ > percent_of(usual_, kHitchPercent);
  before_slowdown_ = slowdown ? usual_ : 0;
  size_ = frames;
  for (std::size_t age = 0; age < size_; ++age) back(age) = {back(age).raw, back(age).raw, false};
  sort_window();
  streak_ = 0;
  refilling_ = false;
}

void UsualDelta::sort_window() {
  sorted_ = {};
  for (std::size_t age = 0; age < size_; ++age) sorted_.insert(back(age).levelled);
}

}  // namespace tactus::core
