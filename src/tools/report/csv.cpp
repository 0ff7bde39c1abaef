#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tools/report/exports.hpp"
#include "tools/report/names.hpp"
#include "tools/report/text_buffer.hpp"
#include "tools/text/printable.hpp"

namespace tactus::report {
namespace {

using analysis::ms_or_absent;

/// Quoted, and marked as text if a spreadsheet would run it as a formula.
std::string text_cell(const std::string& text) {
  std::string cell = printable(text);
  if (cell.find_first_of("=+-@") == cell.find_first_not_of(' ') && !cell.empty())
    cell.insert(0, "'");
  std::ostringstream quoted;
  quoted << std::quoted(cell, '"', '"');
  return quoted.str();
}

void add_number(TextBuffer& row, float value) {
  row.add(",");
  if (std::isfinite(value)) row.add(Fixed<4>{to_ns(value * 1e4)});
}

void add_flag(TextBuffer& row, bool is_known, bool value) {
  row.add(",");
  if (is_known) row.add(value ? "1" : "0");
}

void add_frame(TextBuffer& row, const Entry& entry, std::size_t index) {
  const analysis::Series& series = entry.series;
  const Frame& frame = entry.run.frames[index];
  row.add(",", index, ",", Fixed<6>{to_ns(series.time_s[index] * 1e6)});
  for (const float value :
       {series.frame_time[index], series.display_interval[index], series.latency[index],
        series.animation_error[index], ms_or_absent(frame.delta),
        ms_or_absent(frame.stages[TACTUS_STAGE_GAME].work),
        ms_or_absent(frame.stages[TACTUS_STAGE_RENDER].work),
        ms_or_absent(frame.stages[TACTUS_STAGE_SUBMIT].work), series.gpu[index],
        series.ready_to_display[index]}) {
    add_number(row, value);
  }
  row.add(",");
  const analysis::Refresh& refresh = entry.metrics.refresh;
  if (refresh.fixed() && analysis::present(series.display_interval[index])) {
    row.add(refresh.missed_in(series.display_interval[index], frame));
  }
  add_flag(row, frame.fate != Fate::kNotKnown, frame.fate == Fate::kDiscarded);
  add_flag(row, true, frame.generated);
  add_flag(row, frame.presentation != Presentation::kNotKnown,
           frame.presentation == Presentation::kComposed);
  add_flag(row, frame.sync != Sync::kNotKnown, frame.sync == Sync::kTearing);
  const auto& hitches = entry.metrics.hitches;
  add_flag(row, hitches.has_value(),
           hitches && std::ranges::binary_search(*hitches, index, {}, &analysis::Hitch::frame));
}

long vblanks_asked(const Entry& entry, const Frame& frame) {
  return std::max<long>(entry.metrics.refresh.vblanks_asked, frame.vblanks_asked);
}

/// The columns that are written only if some run has something to put in them.
struct OptionalColumns {
  explicit OptionalColumns(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      samples = samples || entry.run.sampled;
      always_composed = always_composed || entry.run.always_composed;
      vblanks = vblanks || std::ranges::any_of(entry.run.frames, [&](const Frame& frame) {
                  return vblanks_asked(entry, frame) > 1;
                });
    }
    for (std::size_t sensor = 0; sensor < kSensorCount; ++sensor) {
      const auto has = [&](const Entry& entry) {
        return entry.metrics.telemetry[sensor].has_value();
      };
      if (std::ranges::any_of(entries, has)) sensors.push_back(sensor);
    }
  }

  void add_names(TextBuffer& row) const {
    if (samples) row.add(",sample");
    if (vblanks) row.add(",vblanks_asked");
    if (always_composed) row.add(",always_composed");
    for (const std::size_t sensor : sensors) row.add(",", kSensorNames[sensor].key);
  }

  void add_cells(TextBuffer& row, const Entry& entry, std::size_t index) const {
    const Run& run = entry.run;
    if (samples) row.add(!run.sampled ? "," : run.samples_are_means ? ",mean" : ",frame");
    if (vblanks) row.add(",", vblanks_asked(entry, run.frames[index]));
    if (always_composed) add_flag(row, true, run.always_composed);
    for (const std::size_t sensor : sensors) {
      add_number(row, run.telemetry.at(static_cast<Sensor>(sensor), index));
    }
  }

  bool samples = false;
  bool vblanks = false;
  bool always_composed = false;
  std::vector<std::size_t> sensors;
};

}  // namespace

void write_csv(const Document& document, std::ostream& out) {
  TextBuffer rows(out);
  const OptionalColumns optional(document.entries);
  rows.add(kCsvHeader);
  optional.add_names(rows);
  rows.add("\n");
  for (const Entry& entry : document.entries) {
    const std::string name = text_cell(entry.label);
    for (std::size_t index = 0; index < entry.run.frames.size(); ++index) {
      rows.add(name);
      add_frame(rows, entry, index);
      optional.add_cells(rows, entry, index);
      rows.add("\n");
    }
  }
}

}  // namespace tactus::report
