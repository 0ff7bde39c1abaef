#pragma once

#include <optional>
#include <vector>

#include "baselines.hpp"

namespace tactus::bench {

/// Regret is a geometric mean over the runs; the rest are plain means.
struct Result {
  double regret_ms = 0;
  double latency_ms = 0;
  double missed_percent = 0;  ///< Of vblanks, on the fixed displays.
  double rate_percent = 0;    ///< Of the unpaced frame rate.
  double animation_error_ms = 0;
  double worst_drift_ms = 0;
};

/// Scores contenders on a set of workloads, against the unpaced runs.
class Contest {
 public:
  explicit Contest(std::vector<Workload> workloads);

  /// On one of kAllCases; nothing if the contender does not apply to it.
  [[nodiscard]] std::optional<Result> on(std::size_t display, const Contender& contender) const;
  /// On all of kCases.
  [[nodiscard]] std::optional<Result> overall(const Contender& contender) const;

 private:
  [[nodiscard]] std::optional<Result> over(std::size_t first, std::size_t count,
                                           const Contender& contender) const;

  std::vector<Workload> workloads_;
  std::array<std::vector<Score>, kAllCases.size()> unpaced_;
};

}  // namespace tactus::bench
