#include "tools/report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "tools/report/json.hpp"
#include "tools/text/rounding.hpp"

namespace tactus::report {
namespace {

struct FigureRow {
  const char* label;
  const char* pointer;  ///< Into a run's JSON, so that the table cannot disagree with it.
  int decimals;
  bool optional = false;                ///< Left out if it is unknown or zero in every run.
  const char* stands_in_for = nullptr;  ///< Left out if every run has that figure.
};

constexpr FigureRow kFigureRows[] = {
    {"Frames", "/frames", 0},
    {"  generated", "/generated_frames", 0, true},
    {"  discarded", "/discarded_frames", 0, true},
    {"Duration (s)", "/duration_s", 1},
    {"Refresh rate (Hz)", "/refresh_hz", 3},
    {"Rendered fps", "/presented_fps", 1},
    {"  with generated frames", "/with_generated_fps", 1, true},
    {"Displayed fps", "/displayed_fps", 1},
    {"Missed vblanks", "/missed_vblanks", 0},
    {"Latency, mean (ms)", "/latency_ms/mean", 1},
    {"  99th percentile", "/latency_ms/p99", 1, true},
    {"PC latency, mean (ms)", "/telemetry/pc_latency_ms/mean", 1, true},
    {"  99th percentile", "/telemetry/pc_latency_ms/p99", 1, true},
    {"Start to ready, mean (ms)", "/mean_start_to_ready_ms", 1, true, "/latency_ms/mean"},
    {"Animation error, mean (ms)", "/animation_error_ms/mean", 2},
    {"  99th percentile", "/animation_error_ms/p99", 2, true},
    {"Frame time, median (ms)", "/frame_time_ms/p50", 2},
    {"  99th percentile", "/frame_time_ms/p99", 2, true},
    {"  longest", "/frame_time_ms/max", 2, true},
    {"1% low fps, percentile", "/low_1pct_fps/percentile", 1},
    {"  mean of the worst", "/low_1pct_fps/worst_mean", 1, true},
    {"  time-weighted", "/low_1pct_fps/time_weighted", 1, true},
    {"0.1% low fps, percentile", "/low_01pct_fps/percentile", 1, true},
    {"  mean of the worst", "/low_01pct_fps/worst_mean", 1, true},
    {"  time-weighted", "/low_01pct_fps/time_weighted", 1, true},
    {"Hitches", "/hitches/count", 0},
    {"  seen", "/hitches/seen", 0, true},
    {"  absorbed", "/hitches/absorbed", 0, true},
    {"Game work, mean (ms)", "/mean_work_ms/game", 2, true},
    {"Render work, mean (ms)", "/mean_work_ms/render", 2, true},
    {"Submit work, mean (ms)", "/mean_work_ms/submit", 2, true},
    {"GPU work, mean (ms)", "/mean_work_ms/gpu", 2, true},
};

std::string cell_of(const FigureRow& row, const Json& run) {
  const Json& value = run.at(Json::json_pointer(row.pointer));
  const bool is_inferred = row.pointer == std::string_view("/refresh_hz") &&
                           run["refresh_source"].is_string() &&
                           run["refresh_source"].get<std::string>().starts_with("inferred");
  if (is_inferred) return format_figure(value.get<double>(), row.decimals) + " (a guess)";
  if (value.is_number()) return format_figure(value.get<double>(), row.decimals);
  if (row.pointer == std::string_view("/with_generated_fps")) return "none";
  const bool no_vblanks = run["display"] == "variable" || run["display"] == "immediate";
  return no_vblanks && row.pointer == std::string_view("/missed_vblanks") ? "not counted"
                                                                          : "unknown";
}

void add_figure_row(Table& table, const FigureRow& row, const std::vector<Json>& runs) {
  const auto has_better = [&](const Json& run) {
    return run.at(Json::json_pointer(row.stands_in_for)).is_number();
  };
  if (row.stands_in_for != nullptr && std::ranges::all_of(runs, has_better)) return;
  std::vector<std::string> cells = {row.label};
  bool telling = !row.optional;
  for (const Json& run : runs) {
    const Json& value = run.at(Json::json_pointer(row.pointer));
    telling |= value.is_number() && value != 0;
    cells.push_back(cell_of(row, run));
  }
  if (telling) table.push_back(std::move(cells));
}

}  // namespace

int decimals_of(const SensorName& sensor) {
  const std::string_view unit = sensor.unit;
  return unit == "W" || unit == "ms" ? 1 : 0;
}

std::string format_figure(std::optional<double> value, int decimals) {
  return value ? fmt::format("{:.{}f}", rounded(*value, decimals), decimals) : "unknown";
}

std::string limit_text(const analysis::RateLimit& limit) {
  constexpr std::array kWords = {"unknown", "the GPU", "the CPU",
                                 "a cap",   "vsync",   "a cap or vsync"};
  return kWords[static_cast<std::size_t>(limit.cause)];
}

Table comparison_table(const Document& document) {
  Table table = {{""}, {"Source"}, {"Display"}, {"Limited by"}};
  std::vector<Json> runs;
  for (const Entry& entry : document.entries) {
    const Json& display = runs.emplace_back(to_json(entry))["display"];
    table[0].push_back(entry.label);
    table[1].push_back(entry.run.origin.empty() ? "unknown" : entry.run.origin);
    table[2].push_back(display.is_null() ? "unknown" : display.get<std::string>());
    table[3].push_back(limit_text(entry.metrics.limit));
  }
  for (const FigureRow& row : kFigureRows) add_figure_row(table, row, runs);
  for (const SensorName& sensor : kSensorNames) {
    if (&sensor == &kSensorNames[static_cast<std::size_t>(Sensor::kPcLatency)]) continue;
    const std::string label = fmt::format("{}, mean ({})", sensor.label, sensor.unit);
    const std::string pointer = fmt::format("/telemetry/{}/mean", sensor.key);
    add_figure_row(table, {label.c_str(), pointer.c_str(), decimals_of(sensor), true}, runs);
  }
  return table;
}

}  // namespace tactus::report
