#include "library/core/plan/even_rate.hpp"

#include <algorithm>
#include <cmath>

#include "library/core/plan/tuning.hpp"

namespace tactus::core {

void EvenRate::observe(double needed, double budget) {
  using namespace tuning::even_rate;
  const double refreshes = needed / budget;
  const auto fitting =
      static_cast<std::uint32_t>(std::clamp(std::ceil(refreshes), 1.0, kLargestDivisor));
  const double faster = divisor_ - 1;
  frames_over_ = fitting > divisor_ ? frames_over_ + 1 : 0;
  frames_under_ = refreshes < kReturnShare * faster ? frames_under_ + 1 : 0;
  frames_at_divisor_ = std::min(frames_at_divisor_ + 1, kFirstTryFrames << kMostFailedTries);

  if (frames_over_ >= kFramesToDrop) {
    if (frames_at_divisor_ > kFirstTryFrames) failed_tries_ = 0;
    change_to(fitting);
  } else if (frames_under_ >= kFramesToReturn) {
    change_to(fitting);
  } else if (refreshes < kTryShare * faster && frames_at_divisor_ >= kFirstTryFrames
                                                                         << failed_tries_) {
    // A GPU with time to spare lowers its clock, and the work then looks too long for ever.
    failed_tries_ = std::min(failed_tries_ + 1, kMostFailedTries);
    change_to(divisor_ - 1);
  }
}

void EvenRate::change_to(std::uint32_t divisor) {
  divisor_ = divisor;
  frames_over_ = frames_under_ = frames_at_divisor_ = 0;
}

}  // namespace tactus::core
