#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tactus::runtime {

/// What is kept of an observed run, for later runs to be compared with.
struct RunFigures {
  double latency_ms = 0;
  double fps = 0;
  std::string conditions;  ///< One line. Two runs are alike only if these are the same.
};

std::string format_figures(const RunFigures& figures);
std::optional<RunFigures> parse_figures(const std::string& text);

/// What became of most of a run's frames.
enum class Outcome : std::uint8_t {
  kHeldBack,
  kHeldOtherThread,
  kOptionOff,
  kLeftToDriver,
  kLeftToTranslator,
  kOwnLimiter,
  kBoundByCpu,
  kNoDisplayTimes,
  kNoQueue,
};

/// Whole lines that say whether pacing helped and, if not, what to try.
std::string verdict_lines(const RunFigures& run, Outcome outcome,
                          const std::optional<RunFigures>& observed);

}  // namespace tactus::runtime
