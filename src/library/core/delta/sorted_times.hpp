#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "library/base/time.hpp"

namespace tactus::core {

/// Up to `Capacity` durations, kept in order.
template <std::size_t Capacity>
class SortedTimes {
 public:
  void insert(Ns time) {
    std::size_t place = size_++;
    for (; place > 0 && times_[place - 1] > time; --place) times_[place] = times_[place - 1];
    times_[place] = time;
    sum_ += time;
  }

  /// The time must be there.
  void erase(Ns time) {
    Ns* const end = times_.data() + size_--;
    Ns* const place = std::find(times_.data(), end, time);
    std::copy(place + 1, end, place);
    sum_ -= time;
  }

  /// The mean with up to `outliers` times at each end pulled in to the rest: of a few, the median.
  [[nodiscard]] Ns winsorised_mean(std::size_t outliers) const {
    const std::size_t last = size_ - 1;
    outliers = std::min(outliers, last / 2);
    Ns sum = sum_;
    for (std::size_t i = 0; i < outliers; ++i) {
      sum += times_[outliers] - times_[i] + times_[last - outliers] - times_[last - i];
    }
    return sum / static_cast<Ns>(size_);
  }

 private:
  std::array<Ns, Capacity> times_{};
  std::size_t size_ = 0;
  Ns sum_ = 0;
};

}  // namespace tactus::core
