#pragma once

#include <array>

#include "library/base/time.hpp"

namespace tactus::demo {

/// Real work for a thread: bouncing particles, simulated for as long as the workload says.
class Particles {
 public:
  Particles();

  /// Keeps the CPU busy until the deadline, and returns the time.
  Ns simulate_until(Ns deadline);

 private:
  static constexpr std::size_t kCount = 1024;

  std::array<float, kCount> height_{};
  std::array<float, kCount> speed_{};
};

}  // namespace tactus::demo
