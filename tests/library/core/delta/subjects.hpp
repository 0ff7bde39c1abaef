#pragma once

#include <gtest/gtest.h>
#include <tactus/tactus.h>

#include <memory>
#include <random>
#include <vector>

#include "library/base/time.hpp"

namespace tactus::delta_test {

using Deltas = std::vector<Ns>;

inline auto make_smoother(const tactus_smoother_config& config) {
  tactus_smoother* smoother = nullptr;
  EXPECT_EQ(tactus_smoother_create(&config, &smoother), TACTUS_OK);
  return std::unique_ptr<tactus_smoother, void (*)(tactus_smoother*)>(smoother,
                                                                      tactus_smoother_destroy);
}

inline auto make_fixed_step(const tactus_fixed_step_config& config) {
  tactus_fixed_step* fixed_step = nullptr;
  EXPECT_EQ(tactus_fixed_step_create(&config, &fixed_step), TACTUS_OK);
  return std::unique_ptr<tactus_fixed_step, void (*)(tactus_fixed_step*)>(
      fixed_step, tactus_fixed_step_destroy);
}

inline Ns period_at(double hertz) {
  return to_ns(period_of(hertz));
}

/// Frames that would be `delta` apart, each beginning up to `jitter` late.
inline Deltas steady(Ns delta, std::size_t frames, Ns jitter = 0, unsigned seed = 1) {
  std::mt19937 random(seed);
  Deltas deltas;
  Ns late = 0;
  while (deltas.size() < frames) {
    const auto next_late = static_cast<Ns>(random() % (jitter + 1));
    deltas.push_back(delta + next_late - late);
    late = next_late;
  }
  return deltas;
}

inline Deltas operator+(Deltas first, const Deltas& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace tactus::delta_test
