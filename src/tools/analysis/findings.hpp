#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "tools/analysis/metrics.hpp"

namespace tactus::analysis {

/// Anything above kInfo is a fault.
enum class Severity : std::uint8_t { kInfo, kWarning, kCritical };

struct Finding {
  std::string id;
  Severity severity = Severity::kInfo;
  std::pair<std::size_t, std::size_t> frames;  ///< The first and the last that show it.
  std::string title;
  std::string summary;  ///< The evidence, in words.
  std::string remedy;
  std::vector<std::pair<std::string, double>> evidence;  ///< The same, for scripts.
  /// Every frame that shows it, in order, and the one that shows it most. A finding about the
  /// capture as a whole has neither.
  std::vector<std::uint32_t> faulty_frames;
  std::optional<std::size_t> worst_frame;

  [[nodiscard]] bool fault() const { return severity != Severity::kInfo; }
};

/// Every id that `diagnose` can give.
inline constexpr std::array kFindingIds = {
    "half-rate",     "rate-mismatch", "full-queue",    "composed",      "jitter",
    "hitches",       "tearing",       "wasted-frames", "cpu-bound",     "gpu-bound",
    "half-rate-cap", "sampled-log",   "short-capture", "capture-start", "frame-generation"};

/// False for a sampled log, or a handful of frames.
bool can_diagnose(const Metrics& metrics);

/// What is wrong with a run's pacing, worst first.
std::vector<Finding> diagnose(const Run& run, const Series& series, const Metrics& metrics);

/// The ids that were not found only because the run lacks what would show them.
std::vector<std::string> unchecked_findings(const Series& series, const Metrics& metrics,
                                            const std::vector<Finding>& findings);

}  // namespace tactus::analysis
