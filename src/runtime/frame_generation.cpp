#include "runtime/frame_generation.hpp"

#include <tactus/pacer.h>

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace tactus::runtime {
namespace {

constexpr int kMostImages = TACTUS_MAX_GENERATED_FRAMES + 1;

/// Presents are counted over this many hook calls, and may be off a whole multiple by a few, since
/// frames are in flight when the count begins and ends.
constexpr int kCountedCalls = 16;
constexpr int kCountTolerance = 4;

/// The pattern must hold for this many frames. With fewer, a game's light frames could pass for it.
constexpr std::uint32_t kPatternFrames = 8;
/// It ends when so many of the last 16 presents do not fit. One or two are only a preempted thread.
constexpr int kMostSurprises = 3;
/// Next to no work is under this part of the longest lately, if that was long enough to tell.
constexpr Ns kLightWorkDivisor = 4;
constexpr Ns kLeastRealWork = kMillisecond;
constexpr Ns kLongestWorkMemory = 32;

/// Whether the newest present, and every so many before it, came after work, and no others did.
bool repeats_every(std::uint64_t after_work, std::uint32_t images) {
  for (std::uint32_t age = 0; age < kPatternFrames * images; ++age) {
    if ((((after_work >> age) & 1U) != 0) != (age % images == 0)) return false;
  }
  return true;
}

}  // namespace

void FrameGeneration::hook_called() {
  if (++hook_calls_ < kCountedCalls) return;
  const int each = (presents_since_count_ + kCountedCalls / 2) / kCountedCalls;
  const bool whole = std::abs(presents_since_count_ - each * kCountedCalls) <= kCountTolerance;
  const auto images =
      static_cast<std::uint32_t>(whole && each <= kMostImages ? std::max(each, 1) : 1);
  if (images != images_) {
    images_ = images;
    expect_first_image();
  }
  hook_calls_ = presents_since_count_ = 0;
}

std::uint32_t FrameGeneration::observe(const Present& present) {
  index_ = (index_ + 1) % images_;
  if (present.has_hook) {
    ++presents_since_count_;
  } else {
    follow_pattern(present);
  }
  return index_;
}

void FrameGeneration::follow_pattern(const Present& present) {
  // One hitch must not make the ordinary frames after it look light.
  const Ns clipped = std::min(present.work, 2 * longest_work_ + kLeastRealWork);
  longest_work_ = std::max(clipped, longest_work_ - longest_work_ / kLongestWorkMemory);
  const bool after_work = present.polled || longest_work_ < kLeastRealWork ||
                          present.work > longest_work_ / kLightWorkDivisor;
  after_work_ = after_work_ << 1U | (after_work ? 1U : 0U);
  surprises_ = surprises_ << 1U | (after_work != (index_ == 0) ? 1U : 0U);

  if (images_ > 1) {
    if (std::popcount(static_cast<std::uint16_t>(surprises_)) <= kMostSurprises) return;
    images_ = 1;
    index_ = 0;
  }
  for (std::uint32_t images = 2; images <= kMostImages && after_work; ++images) {
    if (!repeats_every(after_work_, images)) continue;
    images_ = images;
    surprises_ = 0;
  }
}

}  // namespace tactus::runtime
