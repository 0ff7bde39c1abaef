#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

namespace tactus {

/// What a capture tool records beside a frame's own times. Loads are in percent, clocks in MHz,
/// power in watts, temperatures in degrees Celsius and latencies in milliseconds.
enum class Sensor : std::uint8_t {
  kGpuLoad,
  kCpuLoad,
  kBusiestCoreLoad,
  kGpuClock,
  kCpuClock,
  kGpuPower,
  kCpuPower,
  kGpuTemperature,
  kCpuTemperature,
  kPcLatency,      ///< From input to the flip, by the game's own latency markers.
  kInputToPhoton,  ///< From any input to the flip of the first frame that could show it.
  kClickToPhoton,
};
inline constexpr std::size_t kSensorCount = static_cast<std::size_t>(Sensor::kClickToPhoton) + 1;

/// Each sensor's reading at each frame. It is kept apart from the frames, as most runs have none.
struct Telemetry {
  static constexpr float kNoReading = std::numeric_limits<float>::quiet_NaN();

  /// Indexed by Sensor, then as Run::frames. A column ends at its last reading, so it may be short.
  std::array<std::vector<float>, kSensorCount> columns;

  [[nodiscard]] const std::vector<float>& operator[](Sensor sensor) const {
    return columns[static_cast<std::size_t>(sensor)];
  }

  [[nodiscard]] float at(Sensor sensor, std::size_t frame) const {
    return frame < (*this)[sensor].size() ? (*this)[sensor][frame] : kNoReading;
  }

  /// Frames must be given in order.
  void add(Sensor sensor, std::size_t frame, float reading) {
    std::vector<float>& column = columns[static_cast<std::size_t>(sensor)];
    column.resize(frame, kNoReading);
    column.push_back(reading);
  }
};

}  // namespace tactus
