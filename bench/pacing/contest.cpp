#include "contest.hpp"

#include <algorithm>
#include <cmath>

namespace tactus::bench {

Contest::Contest(std::vector<Workload> workloads) : workloads_(std::move(workloads)) {
  for (std::size_t display = 0; display < kAllCases.size(); ++display) {
    const Case& on = kAllCases[display];
    for (const Workload& workload : workloads_) {
      unpaced_[display].push_back(score(replay(*unpaced().make(on), on, workload), on));
    }
  }
}

std::optional<Result> Contest::on(std::size_t display, const Contender& contender) const {
  return over(display, 1, contender);
}

std::optional<Result> Contest::overall(const Contender& contender) const {
  return over(0, kCases.size(), contender);
}

std::optional<Result> Contest::over(std::size_t first, std::size_t count,
                                    const Contender& contender) const {
  const auto runs = static_cast<double>(count * workloads_.size());
  double fixed_runs = 0;
  Result result;
  for (std::size_t display = first; display < first + count; ++display) {
    const Case& on = kAllCases[display];
    for (std::size_t i = 0; i < workloads_.size(); ++i) {
      const auto throttle = contender.make(on);
      if (!throttle) return {};
      const Score paced = score(replay(*throttle, on, workloads_[i]), on);
      const Score& free = unpaced_[display][i];
      result.regret_ms += std::log(regret_ms(paced, free, on.kind)) / runs;
      result.latency_ms += paced.latency_ms / runs;
      result.missed_percent += paced.missed_percent;
      result.rate_percent += 100 * paced.fps / free.fps / runs;
      result.animation_error_ms += paced.animation_error_ms / runs;
      result.worst_drift_ms = std::max(result.worst_drift_ms, std::abs(paced.drift_ms));
      if (on.kind == TACTUS_DISPLAY_FIXED) ++fixed_runs;
    }
  }
  result.regret_ms = std::exp(result.regret_ms);
  result.missed_percent /= std::max(1.0, fixed_runs);
  return result;
}

}  // namespace tactus::bench
