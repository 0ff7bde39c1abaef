#include "tools/capture/sensors.hpp"

#include <algorithm>
#include <map>

namespace tactus::capture {
namespace {

/// Normalized, and with "#" for the number of a GPU or a core.
const std::map<std::string_view, Sensor> kSensorsByName = {
    // FrameView
    {"gpu#util", Sensor::kGpuLoad},
    {"gpu#clkmhz", Sensor::kGpuClock},
    {"gpu#tempc", Sensor::kGpuTemperature},
    {"nvpwrwapi", Sensor::kGpuPower},
    {"amdpwrwapi", Sensor::kGpuPower},
    {"cpuutil", Sensor::kCpuLoad},
    {"cpucoreutil#", Sensor::kBusiestCoreLoad},
    {"cpuclkmhz", Sensor::kCpuClock},
    {"cpupackagetempc", Sensor::kCpuTemperature},
    {"cpupackagepowerw", Sensor::kCpuPower},
    // PresentMon and CapFrameX
    {"gpuutilization", Sensor::kGpuLoad},
    {"gpufrequency", Sensor::kGpuClock},
    {"gpupower", Sensor::kGpuPower},
    {"gputemperature", Sensor::kGpuTemperature},
    {"cpuutilization", Sensor::kCpuLoad},
    {"cpufrequency", Sensor::kCpuClock},
    {"cpupower", Sensor::kCpuPower},
    {"cputemperature", Sensor::kCpuTemperature},
    {"mspclatency", Sensor::kPcLatency},
    {"pclatency", Sensor::kPcLatency},
    {"allinputtophotonlatency", Sensor::kInputToPhoton},
    {"msallinputtophotonlatency", Sensor::kInputToPhoton},
    {"clicktophotonlatency", Sensor::kClickToPhoton},
    {"msclicktophotonlatency", Sensor::kClickToPhoton},
    // MangoHud
    {"gpuload", Sensor::kGpuLoad},
    {"gpucoreclock", Sensor::kGpuClock},
    {"gputemp", Sensor::kGpuTemperature},
    {"cpuload", Sensor::kCpuLoad},
    {"cpumhz", Sensor::kCpuClock},
    {"cputemp", Sensor::kCpuTemperature},
    // Afterburner
    {"gpuusage", Sensor::kGpuLoad},
    {"gpu#usage", Sensor::kGpuLoad},
    {"coreclock", Sensor::kGpuClock},
    {"gpu#coreclock", Sensor::kGpuClock},
    {"power", Sensor::kGpuPower},
    {"gpu#power", Sensor::kGpuPower},
    {"gpu#temperature", Sensor::kGpuTemperature},
    {"cpuusage", Sensor::kCpuLoad},
    {"cpu#usage", Sensor::kBusiestCoreLoad},
    {"cpuclock", Sensor::kCpuClock},
    // NVIDIA App
    {"gpu#utilization", Sensor::kGpuLoad},
    {"gpu#frequencymhz", Sensor::kGpuClock},
    {"gpu#temperaturedegreescelsius", Sensor::kGpuTemperature},
    {"cpufrequencymhz", Sensor::kCpuClock},
    {"pclatencymsec", Sensor::kPcLatency},
    {"averagepclatencymsec", Sensor::kPcLatency},
    // Our own export
    {"gpuloadpercent", Sensor::kGpuLoad},
    {"cpuloadpercent", Sensor::kCpuLoad},
    {"busiestcoreloadpercent", Sensor::kBusiestCoreLoad},
    {"gpuclockmhz", Sensor::kGpuClock},
    {"cpuclockmhz", Sensor::kCpuClock},
    {"gpupowerw", Sensor::kGpuPower},
    {"cpupowerw", Sensor::kCpuPower},
    {"gputemperaturec", Sensor::kGpuTemperature},
    {"cputemperaturec", Sensor::kCpuTemperature},
    {"pclatencyms", Sensor::kPcLatency},
    {"inputtophotonms", Sensor::kInputToPhoton},
    {"clicktophotonms", Sensor::kClickToPhoton}};

constexpr double kHighestLoad = 110;       // Percent. Counters overshoot 100 a little.
constexpr double kHighestReading = 2e4;    // In any other unit. More is a wrapped or damaged value.
constexpr std::size_t kMostSources = 512;  // Columns, which allows for one for each core.

bool is_load(Sensor sensor) {
  return sensor == Sensor::kGpuLoad || sensor == Sensor::kCpuLoad ||
         sensor == Sensor::kBusiestCoreLoad;
}

}  // namespace

SensorColumns::SensorColumns(Table& table) {
  constexpr const char* kDigits = "0123456789";
  const std::vector<std::string>& names = table.header().names;
  for (std::size_t field = 0; field < names.size() && sources_.size() < kMostSources; ++field) {
    std::string name = names[field];
    int gpu = 0;
    if (const std::size_t digit = name.find_first_of(kDigits); digit != std::string::npos) {
      if (name.starts_with("gpu")) gpu = name[digit] - '0' + 1;
      name.replace(digit, name.find_first_not_of(kDigits, digit) - digit, "#");
    }
    if (const auto found = kSensorsByName.find(name); found != kSensorsByName.end()) {
      sources_.push_back({found->second, table.optional_number_at(field), gpu});
    }
  }
}

void SensorColumns::choose_gpu(const std::vector<Row>& sample) {
  int busiest = 0;
  double most = -1;
  for (const Source& source : sources_) {
    if (source.sensor != Sensor::kGpuLoad) continue;
    double load = 0;
    for (const Row& row : sample) load += std::fmax(row[source.column], 0);
    if (load <= most) continue;
    most = load;
    busiest = source.gpu;
  }
  if (busiest == 0) return;
  std::erase_if(sources_,
                [&](const Source& source) { return source.gpu != 0 && source.gpu != busiest; });
}

void SensorColumns::read(const Row& row, std::size_t frame, Telemetry& telemetry) const {
  for (const Source& source : sources_) {
    const double reading = row[source.column];
    if (!std::isnan(reading)) add_reading(telemetry, source.sensor, frame, reading);
  }
}

void add_reading(Telemetry& telemetry, Sensor sensor, std::size_t frame, double reading) {
  // Only a load can truly be zero.
  const bool possible = is_load(sensor) ? reading >= 0 && reading <= kHighestLoad
                                        : reading > 0 && reading <= kHighestReading;
  if (!possible || reading <= telemetry.at(sensor, frame)) return;
  telemetry.add(sensor, frame, static_cast<float>(reading));
}

void drop_dead_sensors(Telemetry& telemetry) {
  for (std::vector<float>& column : telemetry.columns) {
    if (std::ranges::none_of(column, [](float reading) { return reading > 0; })) column = {};
  }
}

}  // namespace tactus::capture
