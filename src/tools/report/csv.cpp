#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tools/report/exports.hpp"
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

void add_ms(TextBuffer& row, float value) {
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
    add_ms(row, value);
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
  row.add("\n");
}

}  // namespace

void write_csv(const Document& document, std::ostream& out) {
  TextBuffer rows(out);
  rows.add(kCsvHeader);
  for (const Entry& entry : document.entries) {
    const std::string name = text_cell(entry.label);
    for (std::size_t index = 0; index < entry.run.frames.size(); ++index) {
      rows.add(name);
      add_frame(rows, entry, index);
    }
  }
}

}  // namespace tactus::report
