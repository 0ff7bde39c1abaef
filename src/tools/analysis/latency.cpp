#include "tools/analysis/latency.hpp"

#include <algorithm>

namespace tactus::analysis {

const std::optional<Summary>& latency_of(const Metrics& metrics, LatencyKind kind) {
  return kind == LatencyKind::kPc ? metrics.sensor(Sensor::kPcLatency) : metrics.latency_ms;
}

std::optional<LatencyKind> shared_latency(std::span<const Metrics* const> runs) {
  const auto has_markers = [](const Metrics* run) {
    return run->sensor(Sensor::kPcLatency).has_value();
  };
  const auto like_the_first = [&](const Metrics* run) {
    return run->latency_ms && !run->latency_basis.empty() &&
           run->latency_basis == runs.front()->latency_basis;
  };
  if (runs.empty()) return std::nullopt;
  if (std::ranges::all_of(runs, has_markers)) return LatencyKind::kPc;
  if (std::ranges::all_of(runs, like_the_first)) return LatencyKind::kFrame;
  return std::nullopt;
}

}  // namespace tactus::analysis
