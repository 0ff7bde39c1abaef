#pragma once

#include <array>

#include "tools/analysis/findings.hpp"

namespace tactus::report {

/// Indexed by tactus_stage.
inline constexpr std::array<const char*, TACTUS_STAGE_COUNT> kStageKeys = {"game", "render",
                                                                           "submit", "gpu"};

constexpr const char* name_of(analysis::Severity severity) {
  return std::array{"info", "warning", "critical"}[static_cast<std::size_t>(severity)];
}

constexpr const char* name_of(tactus_display_kind kind) {
  return std::array{"unknown", "fixed", "variable", "immediate"}[kind];
}

}  // namespace tactus::report
