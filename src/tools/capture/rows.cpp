#include "tools/capture/rows.hpp"

#include <algorithm>
#include <map>

#include "tools/capture/text.hpp"

namespace tactus::capture {
namespace {

std::size_t decimals(std::string_view number) {
  const auto mark = number.find_last_of(".,");
  return mark == std::string_view::npos ? 0 : number.size() - mark - 1;
}

Fault check_width(std::size_t width, const Layout& layout) {
  if (layout.ragged_from && width >= *layout.ragged_from) return nullptr;
  if (width < layout.width) return "too few fields";
  if (width > layout.width && width != layout.header.names.size()) return "too many fields";
  return nullptr;
}

}  // namespace

bool Layout::is_row(std::string_view line) const {
  if (line.starts_with("\xEF\xBB\xBF")) line.remove_prefix(3);  // Where files were joined.
  const auto blank = [&](char c) { return c == header.separator || c == ' ' || c == '"'; };
  const auto begins = [&](const std::string& other) {
    return line[0] == other[0] && line.starts_with(other);
  };
  return !std::ranges::all_of(line, blank) && std::ranges::none_of(other_lines, begins);
}

void Layout::learn(std::string_view lines) {
  constexpr std::size_t kEnough = 200;
  std::map<std::size_t, std::size_t> widths;
  std::map<std::size_t, std::size_t> last_field_decimals;
  std::size_t rows = 0;
  std::size_t commas = 0;
  std::size_t points = 0;
  std::size_t sure_commas = 0;
  Fields fields;
  while (!lines.empty() && rows < kEnough) {
    const std::string_view line = take_line(lines);
    if (!is_row(line)) continue;
    fields.split(line, header.separator);
    ++rows;
    ++widths[fields.size()];
    if (!lines.empty()) ++last_field_decimals[decimals(fields[fields.size() - 1])];
    for (const Number& number : numbers) {
      const auto mark = fields[number.field].find_last_of(".,");
      if (mark == std::string_view::npos) continue;
      ++(fields[number.field][mark] == ',' ? commas : points);
      if (has_decimal_comma(fields[number.field])) ++sure_commas;
    }
  }
  // Some tools write more or fewer fields than they name.
  width = header.names.size();
  for (const auto& [candidate, count] : widths) {
    if (count > 2 && count > rows / 2) width = candidate;
  }
  // Beside decimal points, commas group thousands, unless several of them cannot.
  decimal_comma = commas > 4 * points || sure_commas > 1;
  if (last_field_decimals.size() == 1 && rows > 4) {
    last_decimals = last_field_decimals.begin()->first;
  }
}

Fault Rows::parse_cells(const Layout& layout) {
  constexpr double kText = std::numeric_limits<double>::infinity();
  Fault fault = check_width(fields_.size(), layout);
  numbers_.push_back(kNoValue);
  for (const Layout::Number& number : layout.numbers) {
    const std::string_view field = fields_[number.field];
    // Whole columns are often "NA", which is not worth a call.
    double value = field == "NA" ? kNoValue : parse_number(field, layout.decimal_comma, kText);
    if (value == kText) {
      value = parse_date_time(field);
      if (!number.optional && fault == nullptr) {
        fault = std::isnan(parse_number(field, true))
                    ? "text in place of a number"
                    : "a comma that may be a decimal mark, in a file with decimal points";
      }
    }
    numbers_.push_back(value);
  }
  texts_.emplace_back();
  for (const std::size_t field : layout.texts) texts_.push_back(fields_[field]);
  return fault;
}

void Rows::parse(std::string_view block, const Layout& layout) {
  rows_.clear();
  numbers_.clear();
  texts_.clear();
  const bool unterminated = !block.ends_with('\n');
  for (lines_ = 0; !block.empty();) {
    const std::string_view line = take_line(block);
    ++lines_;
    if (!layout.is_row(line)) continue;
    fields_.split(line, layout.header.separator);
    Row row{.line = lines_, .width = fields_.size(), .fault = parse_cells(layout)};
    if (block.empty() && unterminated) {
      const std::string_view last = fields_[row.width - 1];
      const bool shortened = last != "NA" && decimals(last) < layout.last_decimals;
      if (shortened || row.width < layout.width) row.fault = "cut off";
    }
    rows_.push_back(row);
  }
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    rows_[i].numbers = &numbers_[i * (layout.numbers.size() + 1)];
    rows_[i].texts = &texts_[i * (layout.texts.size() + 1)];
  }
}

}  // namespace tactus::capture
