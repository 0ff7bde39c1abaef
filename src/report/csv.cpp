#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "report/exports.hpp"
#include "report/text.hpp"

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

/// Through whole numbers, which are several times quicker to print.
template <long Scale, int Decimals>
void add_decimal(fmt::memory_buffer& row, double value) {
  row.push_back(',');
  if (!std::isfinite(value)) return;
  const Ns scaled = to_ns(std::abs(value) * Scale);
  if (value < 0 && scaled != 0) row.push_back('-');
  row.append(std::string_view(fmt::format_int(scaled / Scale).c_str()));
  row.push_back('.');
  row.append(std::string_view(fmt::format_int(Scale + scaled % Scale).data() + 1, Decimals));
}

void add_flag(fmt::memory_buffer& row, bool is_known, bool value) {
  row.push_back(',');
  if (is_known) row.push_back(value ? '1' : '0');
}

void add_frame(fmt::memory_buffer& row, const Entry& entry, std::size_t index) {
  const analysis::Series& series = entry.series;
  const Frame& frame = entry.run.frames[index];
  fmt::format_to(fmt::appender(row), FMT_COMPILE(",{}"), index);
  add_decimal<1'000'000, 6>(row, series.time_s[index]);
  for (const float value :
       {series.frame_time[index], series.display_interval[index], series.latency[index],
        series.animation_error[index], ms_or_absent(frame.delta),
        ms_or_absent(frame.stages[TACTUS_STAGE_GAME].work),
        ms_or_absent(frame.stages[TACTUS_STAGE_RENDER].work),
        ms_or_absent(frame.stages[TACTUS_STAGE_SUBMIT].work), series.gpu[index],
        series.ready_to_display[index]}) {
    add_decimal<10'000, 4>(row, value);
  }
  row.push_back(',');
  const analysis::Refresh& refresh = entry.metrics.refresh;
  if (refresh.fixed() && analysis::present(series.display_interval[index])) {
    fmt::format_to(fmt::appender(row), FMT_COMPILE("{}"),
                   refresh.missed_in(series.display_interval[index]));
  }
  add_flag(row, frame.fate != Fate::kNotKnown, frame.fate == Fate::kDiscarded);
  add_flag(row, true, frame.generated);
  add_flag(row, frame.presentation != Presentation::kNotKnown,
           frame.presentation == Presentation::kComposed);
  add_flag(row, frame.sync != Sync::kNotKnown, frame.sync == Sync::kTearing);
  const auto& hitches = entry.metrics.hitches;
  add_flag(row, hitches.has_value(),
           hitches && std::ranges::binary_search(*hitches, index, {}, &analysis::Hitch::frame));
  row.push_back('\n');
}

}  // namespace

void write_csv(const Document& document, std::ostream& out) {
  out << kCsvHeader;
  fmt::memory_buffer row;
  for (const Entry& entry : document.entries) {
    const std::string name = text_cell(entry.label);
    for (std::size_t index = 0; index < entry.run.frames.size(); ++index) {
      row.clear();
      row.append(name);
      add_frame(row, entry, index);
      out.write(row.data(), static_cast<std::streamsize>(row.size()));
    }
  }
}

}  // namespace tactus::report
