#pragma once

// A run can hold several latencies, and only like may be ranked against like.

#include <optional>
#include <span>

#include "tools/analysis/metrics.hpp"

namespace tactus::analysis {

enum class LatencyKind : std::uint8_t {
  kPc,     ///< Sensor::kPcLatency, which covers the game and any frame generator.
  kFrame,  ///< Metrics::latency_ms.
};

const std::optional<Summary>& latency_of(const Metrics& metrics, LatencyKind kind);

/// The fullest latency that all of these runs measure in the same way. Without one, they must not
/// be ranked by latency.
std::optional<LatencyKind> shared_latency(std::span<const Metrics* const> runs);

}  // namespace tactus::analysis
