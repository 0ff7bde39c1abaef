#pragma once

#include <vector>

#include "library/record/telemetry.hpp"
#include "tools/capture/table.hpp"

namespace tactus::capture {

/// The telemetry columns of a table, under the names that any supported tool gives them.
class SensorColumns {
 public:
  /// Must come before the table is sampled or read.
  explicit SensorColumns(Table& table);

  /// Of several GPUs, keeps the busiest.
  void choose_gpu(const std::vector<Row>& sample);

  /// Adds a row's readings as those of a frame.
  void read(const Row& row, std::size_t frame, Telemetry& telemetry) const;

 private:
  struct Source {
    Sensor sensor;
    NumberColumn column;
    int gpu = 0;  ///< As the file numbers them, from 1; 0 where it gives no number.
  };

  std::vector<Source> sources_;
};

/// Adds a reading unless it is missing or impossible. Of several for one frame, the highest stays.
void add_reading(Telemetry& telemetry, Sensor sensor, std::size_t frame, double reading);

/// Tools write zeros throughout for a sensor that the machine lacks.
void drop_dead_sensors(Telemetry& telemetry);

}  // namespace tactus::capture
