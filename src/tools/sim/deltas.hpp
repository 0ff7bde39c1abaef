#pragma once

#include <tactus/smoother.h>

#include <vector>

#include "library/record/run.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::sim {

/// A run's delta times. They do not change when anything happens, so one run serves for each kind.
class Deltas {
 public:
  explicit Deltas(const Settings& settings);

  /// Takes every frame as the pipeline gives it, those of the warm-up too.
  void add(const Frame& frame);

  /// One for each recorded frame; no paced ones if no pacer ran.
  [[nodiscard]] std::vector<Ns> of(Delta kind) const;

 private:
  [[nodiscard]] std::vector<Ns> smoothed() const;

  tactus_smoother_config smoother_;
  std::ptrdiff_t warm_up_;
  Ns last_start_;
  std::vector<Ns> raw_;
  std::vector<Ns> paced_;
};

void set_deltas(Run& run, const std::vector<Ns>& deltas);

}  // namespace tactus::sim
