#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// Frame times to within 0.25%, in the same memory however long the game runs.
class FrameTimeHistogram {
 public:
  void add(Ns frame_time) {
    const double ratio = static_cast<double>(std::max(frame_time, kShortest)) / kShortest;
    const auto bin = static_cast<std::size_t>(std::log(ratio) / kLogWidth);
    ++bins_[std::min(bin, bins_.size() - 1)];
    ++count_;
  }

  /// The rate of the frame that 1% are slower than. It takes a hundred frames to tell.
  [[nodiscard]] std::optional<double> one_percent_low_fps() const {
    if (count_ < 100) return std::nullopt;
    std::size_t bin = bins_.size() - 1;
    for (std::uint64_t slower = bins_[bin]; slower <= count_ / 100; slower += bins_[bin]) --bin;
    return 1000 / (to_ms(kShortest) * std::exp((static_cast<double>(bin) + 0.5) * kLogWidth));
  }

 private:
  static constexpr Ns kShortest = 10 * kMicrosecond;
  static constexpr double kLogWidth = 0.005;

  std::array<std::uint32_t, 2800> bins_{};  ///< Up to 12 s.
  std::uint64_t count_ = 0;
};

}  // namespace tactus::runtime
