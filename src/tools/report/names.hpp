#pragma once

#include <array>

#include "tools/analysis/findings.hpp"

namespace tactus::report {

/// Indexed by tactus_stage.
inline constexpr std::array<const char*, TACTUS_STAGE_COUNT> kStageKeys = {"game", "render",
                                                                           "submit", "gpu"};

struct SensorName {
  const char* key;    ///< In JSON and in the per-frame CSV.
  const char* label;  ///< For a table or a chart.
  const char* unit;
};

/// Indexed by Sensor.
inline constexpr std::array<SensorName, kSensorCount> kSensorNames = {
    {{"gpu_load_percent", "GPU load", "%"},
     {"cpu_load_percent", "CPU load", "%"},
     {"busiest_core_load_percent", "Busiest core", "%"},
     {"gpu_clock_mhz", "GPU clock", "MHz"},
     {"cpu_clock_mhz", "CPU clock", "MHz"},
     {"gpu_power_w", "GPU power", "W"},
     {"cpu_power_w", "CPU power", "W"},
     {"gpu_temperature_c", "GPU temperature", "°C"},
     {"cpu_temperature_c", "CPU temperature", "°C"},
     {"pc_latency_ms", "PC latency", "ms"},
     {"input_to_photon_ms", "Input to photon", "ms"},
     {"click_to_photon_ms", "Click to photon", "ms"}}};

constexpr const char* name_of(analysis::Limit limit) {
  return std::array{
      "unknown", "gpu", "cpu", "cap", "vsync", "cap-or-vsync"}[static_cast<std::size_t>(limit)];
}

constexpr const char* name_of(analysis::Severity severity) {
  return std::array{"info", "warning", "critical"}[static_cast<std::size_t>(severity)];
}

constexpr const char* name_of(tactus_display_kind kind) {
  return std::array{"unknown", "fixed", "variable", "immediate"}[kind];
}

}  // namespace tactus::report
