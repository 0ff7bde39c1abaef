#include "tools/capture/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "library/record/large_pages.hpp"
#include "tools/capture/block_pipeline.hpp"
#include "tools/capture/capture.hpp"

namespace tactus::capture {
namespace {

constexpr std::size_t kFaultsListed = 10;

[[noreturn]] void refuse_length() {
  throw Error(fmt::format("has more than {} million rows; split it", kMostRows / 1'000'000));
}

}  // namespace

Table::Table(Text& text, const Header& header)
    : text_(text),
      layout_{.header = header, .other_lines = {"#", "//", "```"}},
      lines_done_(header.lines) {
  ignore_lines(std::string("Total") + header.separator);
  if (!header.text.empty()) ignore_lines(header.text);
}

NumberColumn Table::number(Names names) {
  const auto field = header().find(names);
  if (!field) return {};
  layout_.numbers.push_back({*field});
  return {layout_.numbers.size()};
}

NumberColumn Table::optional_number_at(std::size_t field) {
  layout_.numbers.push_back({.field = field, .optional = true});
  return {layout_.numbers.size()};
}

NumberColumn Table::optional_number(Names names) {
  const auto field = header().find(names);
  return field ? optional_number_at(*field) : NumberColumn{};
}

TextColumn Table::text_at(std::size_t field) {
  layout_.texts.push_back(field);
  return {layout_.texts.size()};
}

TextColumn Table::text(Names names) {
  const auto field = header().find(names);
  return field ? text_at(*field) : TextColumn{};
}

const std::vector<Row>& Table::sample() {
  if (sample_) return *sample_;
  std::string_view lines = text_.head();
  for (std::size_t i = 0; i < header().lines; ++i) take_line(lines);
  layout_.learn(lines);
  first_rows_.parse(lines, layout_);
  if (static_cast<double>(first_rows_.all().size()) * text_.heads() > 2 * kMostRows) {
    refuse_length();
  }

  sample_.emplace();
  bool fractions = false;
  for (const Row& row : first_rows_.all()) {
    if (row.fault == nullptr) sample_->push_back(row);
    for (std::size_t slot = 1; slot <= layout_.numbers.size() && !fractions; ++slot) {
      fractions = row.numbers[slot] > std::floor(row.numbers[slot]);
    }
  }
  if (header().separator == ',' && layout_.width > header().names.size() + 1 && !fractions) {
    throw Error(
        "its rows have more fields than its header, as when commas are both the separator and the "
        "decimal mark; save it with semicolons, or record it again with LC_NUMERIC=C");
  }
  return *sample_;
}

void Table::skip(std::size_t line, Fault fault) {
  ++skipped_;
  if (first_faults_.size() < kFaultsListed) first_faults_[line] = fault;
}

void Table::take_rows(const Rows& rows, const std::function<Fault(const Row&)>& take) {
  for (const Row& row : rows.all()) {
    line_ = lines_done_ + row.line;
    if (++rows_ > kMostRows) refuse_length();
    if (const Fault fault = row.fault != nullptr ? row.fault : take(row)) skip(line_, fault);
  }
  lines_done_ += rows.lines();
}

void Table::read(const std::function<Fault(const Row&)>& take) {
  sample();
  take_rows(first_rows_, take);
  parse_blocks(text_, layout_, [&](const Rows& rows) { take_rows(rows, take); });
  if (rows_ == 0) throw Error("has a header but no frames; was the program drawing?");
  if (skipped_ > rows_ / 2) {
    throw Error(fmt::format("{} of its {} rows are damaged: {}", skipped_, rows_, damage()));
  }
}

Frame& Table::add_frame(std::vector<Frame>& frames) const {
  constexpr std::size_t kLongRun = 2048;
  if (frames.size() == frames.capacity() && frames.size() >= kLongRun) {
    // Pages that are never written cost nothing, so the guess can be generous.
    const double expected = 1.5 * static_cast<double>(first_rows_.all().size()) * text_.heads();
    const std::size_t share = frames.size() * 16 < rows_ ? 0 : static_cast<std::size_t>(expected);
    frames.reserve(std::max(std::min(share, kMostRows), 2 * frames.size()));
    prefer_large_pages(frames);
  }
  return frames.emplace_back();
}

std::string Table::damage() const {
  std::string list;
  for (const auto& [line, fault] : first_faults_) {
    list += fmt::format("{}line {} ({})", list.empty() ? "" : ", ", line, fault);
  }
  if (skipped_ > first_faults_.size()) {
    list += fmt::format(" and {} more", skipped_ - first_faults_.size());
  }
  return list;
}

void Table::report_damage(Run& run) const {
  run.skipped_rows = skipped_;
  if (skipped_ == 0) return;
  run.notes.push_back(
      fmt::format("Skipped {} damaged row{}: {}.", skipped_, skipped_ == 1 ? "" : "s", damage()));
}

}  // namespace tactus::capture
