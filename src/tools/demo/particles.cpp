#include "tools/demo/particles.hpp"

#include <tactus/clock.h>

#include <cmath>
#include <numeric>

namespace tactus::demo {

Particles::Particles() {
  std::iota(height_.begin(), height_.end(), 1.0F);
}

Ns Particles::simulate_until(Ns deadline) {
  constexpr float kStep = 0.001F;
  constexpr float kGravity = 9.81F;
  for (;;) {
    if (const Ns now = tactus_now(); now >= deadline) return now;
    for (std::size_t index = 0; index < kCount; ++index) {
      const float speed = speed_[index] - kGravity * kStep;
      speed_[index] = height_[index] < 0 ? std::abs(speed) : speed;
      height_[index] += speed_[index] * kStep;
    }
  }
}

}  // namespace tactus::demo
