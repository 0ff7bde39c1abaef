#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>

#include "tools/capture/formats.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/swap_chain.hpp"
#include "tools/capture/table.hpp"

namespace tactus::capture {
namespace {

using Json = simdjson::dom::element;
using MaybeJson = simdjson::simdjson_result<Json>;

constexpr std::size_t kMostJsonMegabytes = 512;

/// An object's member, by normalized name. Absent or of another type, it holds an error.
MaybeJson member(MaybeJson parent, std::string_view name) {
  simdjson::dom::object members;
  if (parent.get(members) == simdjson::SUCCESS) {
    for (auto [key, value] : members) {
      if (normalized(key) == name) return Json(value);
    }
  }
  return simdjson::NO_SUCH_FIELD;
}

double number_of(Json value) {
  if (value.is_number()) return static_cast<double>(value);
  if (value.is_bool()) return static_cast<bool>(value) ? 1 : 0;
  return value.is_string() ? parse_number(static_cast<std::string_view>(value), false) : kNoValue;
}

/// One array. It may be missing, short, or filled with zeros in place of a measurement.
class Series {
 public:
  Series(MaybeJson arrays, Names names) {
    for (const std::string_view name : names) {
      simdjson::dom::array array;
      if (member(arrays, name).get(array) != simdjson::SUCCESS) continue;
      for (const Json value : array) values_.push_back(number_of(value));
      if (std::ranges::any_of(values_, [](double value) { return std::abs(value) > 0; })) return;
      values_.clear();
    }
  }
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  double operator[](std::size_t i) const { return i < values_.size() ? values_[i] : kNoValue; }

 private:
  std::vector<double> values_;
};

Presentation presentation_of_number(double mode) {
  if (mode == 8 || (mode >= 1 && mode <= 3)) return Presentation::kDirect;
  return mode >= 4 && mode <= 7 ? Presentation::kComposed : Presentation::kNotKnown;
}

/// Some releases keep PresentMon 2's FrameTime and DisplayLatency, which run from the CPU start,
/// under the old names. Then each interval matches the clock's next step and not its last.
bool runs_from_start(const Series& seconds, const Series& intervals) {
  std::size_t forward = 0;
  std::size_t backward = 0;
  for (std::size_t i = 1; i < intervals.size(); ++i) {
    const double step = (seconds[i] - seconds[i - 1]) * 1000;
    if (std::abs(step - intervals[i - 1]) < 0.002) ++forward;
    if (std::abs(step - intervals[i]) < 0.002) ++backward;
  }
  return forward > backward && forward * 10 >= (intervals.size() - 1) * 9;
}

struct JsonSensor {
  Sensor sensor;
  std::string_view old_name;  ///< In SensorData, as a normalized key.
  std::string_view type;      ///< In SensorData2, where its name is one of these.
  std::array<std::string_view, 3> names;
};

constexpr JsonSensor kJsonSensors[] = {
    {Sensor::kGpuLoad, "gpuusage", "load", {"gpucore"}},
    {Sensor::kCpuLoad, "cpuusage", "load", {"cputotal"}},
    {Sensor::kBusiestCoreLoad, "maxcputhreadusage", "load", {"cpumax"}},
    {Sensor::kGpuClock, "gpuclock", "clock", {"gpucore"}},
    {Sensor::kCpuClock, "maxcpuclock", "clock", {"cpumax", "cpumaxclock"}},
    {Sensor::kGpuPower, "gpupower", "power", {"gpupower", "gputotal", "gputbp"}},
    {Sensor::kCpuPower, "cpupower", "power", {"cpupackage"}},
    {Sensor::kGpuTemperature, "gputemp", "temperature", {"gpucore"}},
    {Sensor::kCpuTemperature, "cputemp", "temperature", {"cpupackage"}}};

std::string word_of(MaybeJson value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? normalized(text) : "";
}

/// Sensors are polled on their own clock. Each frame takes the first poll that follows it.
void add_polls(Run& run, Sensor sensor, const Series& poll_seconds, const Series& readings) {
  if (readings.size() == 0 || run.frames.empty()) return;
  Telemetry polled;
  std::size_t poll = 0;
  for (std::size_t frame = 0; frame < run.frames.size(); ++frame) {
    const Ns time = minus(run.frames[frame].instant(), run.frames.front().instant());
    while (poll + 1 < readings.size() && poll_seconds[poll] * 1e3 < to_ms(time)) ++poll;
    add_reading(polled, sensor, frame, readings[poll]);
  }
  // Of several GPUs, the busiest draws the game.
  const auto total = [&](const Telemetry& telemetry) {
    double sum = 0;
    for (const float reading : telemetry[sensor]) sum += std::fmax(reading, 0);
    return sum;
  };
  const auto index = static_cast<std::size_t>(sensor);
  if (total(polled) > total(run.telemetry)) run.telemetry.columns[index] = polled.columns[index];
}

void add_sensors(Run& run, MaybeJson json) {
  const MaybeJson old_data = member(json, "sensordata");
  const Series old_seconds(old_data, {"measuretime"});
  for (const JsonSensor& wanted : kJsonSensors) {
    add_polls(run, wanted.sensor, old_seconds, Series(old_data, {wanted.old_name}));
  }
  simdjson::dom::object entries;
  if (member(json, "sensordata2").get(entries) != simdjson::SUCCESS) return;
  const Series seconds(member(member(json, "sensordata2"), "measuretime"), {"values"});
  constexpr std::size_t kMostOfAKind = 8;
  for (const JsonSensor& wanted : kJsonSensors) {
    std::size_t found = 0;
    for (auto [key, entry] : entries) {
      const std::string name = word_of(member(Json(entry), "name"));
      if (name.empty() || std::ranges::count(wanted.names, name) == 0) continue;
      if (word_of(member(Json(entry), "type")) != wanted.type || ++found > kMostOfAKind) continue;
      add_polls(run, wanted.sensor, seconds, Series(Json(entry), {"values"}));
    }
  }
}

Run run_of(MaybeJson json) {
  const MaybeJson arrays = member(json, "capturedata");
  const Series pc_latency(arrays, {"pclatency"});
  const Series intervals(arrays, {"msbetweenpresents", "frametimes"});
  const Series in_present(arrays, {"cpuwait", "msinpresentapi"});
  const Series cpu_busy(arrays, {"cpuactive", "cpubusy"});
  const Series gpu_busy(arrays, {"gpuactive"});
  const Series until_ready(arrays, {"msuntilrendercomplete"});
  const Series until_displayed(arrays, {"msuntildisplayed"});
  const Series display_latency(arrays, {"displaylatency"});
  const Series animation_error(arrays, {"animationerror"});
  const Series dropped(arrays, {"dropped"});
  const Series mode(arrays, {"presentmode"});
  const Series sync_interval(arrays, {"syncinterval"});
  const Series allows_tearing(arrays, {"allowstearing"});
  if (intervals.size() > kMostRows) throw Error("has too many frames; split it");

  const bool from_start = runs_from_start(Series(arrays, {"timeinseconds"}), intervals);
  SwapChain chain(from_start ? SwapChain::Anchor::kStart : SwapChain::Anchor::kPresent, {});
  Run run{.origin = "CapFrameX"};
  run.frames.reserve(intervals.size());
  std::size_t first_skipped = 0;
  for (std::size_t i = 0; i < intervals.size(); ++i) {
    Present row{.cpu_busy = to_duration(cpu_busy[i]),
                .in_present = to_duration(in_present[i]),
                .until_ready = to_signed_time(until_ready[i]),
                .display_latency = to_duration(display_latency[i]),
                .gpu_busy = to_duration(gpu_busy[i]),
                .animation_error = to_signed_time(animation_error[i]),
                .dropped = dropped[i],
                .sync_interval = sync_interval[i],
                .allows_tearing = allows_tearing[i],
                .presentation = presentation_of_number(mode[i]),
                // PresentMon 2 gives a generated frame no frame time.
                .generated = from_start && intervals[i] == 0};
    (from_start ? row.frame_time : row.since_present) = to_duration(intervals[i]);
    if (until_displayed.size() > 0) {
      (from_start ? row.display_latency : row.until_displayed) = to_duration(until_displayed[i]);
    }
    const std::size_t index = run.frames.size();
    run.frames.emplace_back();
    const Fault fault = chain.fill(run.frames, row, run.skipped_rows);
    if (run.frames.size() > index) {
      add_reading(run.telemetry, Sensor::kPcLatency, index, pc_latency[i]);
    }
    if (fault == nullptr) continue;
    if (run.skipped_rows == 0) first_skipped = i + 1;
    ++run.skipped_rows;
  }
  if (run.skipped_rows > 0) {
    run.notes.push_back(fmt::format("Skipped {} damaged frames; the first is frame {}.",
                                    run.skipped_rows, first_skipped));
  }
  add_sensors(run, json);
  chain.finish(run);
  return run;
}

}  // namespace

bool is_capframex_json(std::string_view head) {
  return normalized(head).find("capturedata") != std::string::npos;
}

Sources read_capframex_json(Text& text) {
  simdjson::dom::parser parser;
  const auto root = parser.parse(text.all(kMostJsonMegabytes));
  if (root.error() != simdjson::SUCCESS) {
    throw Error(
        fmt::format("is damaged or cut-off JSON. {}", simdjson::error_message(root.error())));
  }
  simdjson::dom::array runs;
  if (member(root, "runs").get(runs) != simdjson::SUCCESS ||
      member(runs.at(0), "capturedata").error() != simdjson::SUCCESS) {
    throw Error(
        "is JSON, but not a CapFrameX capture: it has no Runs with CaptureData. Tactus needs the "
        "capture itself, with the time of every frame");
  }
  std::string_view program;
  for (const char* name : {"processname", "gamename"}) {
    if (member(member(root, "info"), name).get(program) == simdjson::SUCCESS && !program.empty())
      break;
  }

  if (runs.size() > kMostRuns) throw Error(fmt::format("has more than {} runs", kMostRuns));
  Sources sources;
  for (Json run : runs) {
    sources.push_back({.run = run_of(Json(run)),
                       .label = fmt::format("run {} of {}", sources.size() + 1, runs.size()),
                       .repeats_a_test = true});
    sources.back().run.name = printable(program);
  }
  return sources;
}

}  // namespace tactus::capture
