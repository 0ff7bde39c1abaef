#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <random>

namespace tactus::bench {

/// Seeded random numbers. The standard distributions are not used, as they differ between
/// libraries.
class Dice {
 public:
  /// Each `stream` of a seed is independent of the others.
  Dice(std::uint64_t seed, std::uint64_t stream) : random_(seed * kStreams + stream) {}

  double between(double least, double most) {
    return least + (most - least) * std::ldexp(static_cast<double>(random_() >> 11U), -53);
  }
  int whole(int least, int most) { return static_cast<int>(between(least, most + 1)); }
  bool chance(double probability) { return between(0, 1) < probability; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - between(0, 1)));
    return radius * std::cos(between(0, 2 * std::numbers::pi));
  }

 private:
  static constexpr std::uint64_t kStreams = 4;

  std::mt19937_64 random_;
};

}  // namespace tactus::bench
