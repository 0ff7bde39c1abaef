#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "library/record/run.hpp"
#include "tools/capture/rows.hpp"
#include "tools/capture/text.hpp"

namespace tactus::capture {

/// About 3 GB of frames, or a day at 230 fps.
inline constexpr std::size_t kMostRows = 20'000'000;

/// The rows under a header. A reader names its columns, looks at the sample, then reads once.
class Table {
 public:
  Table(Text& text, const Header& header);

  [[nodiscard]] const Header& header() const { return layout_.header; }
  NumberColumn number(Names names);
  /// A column that a row can do without: text in it is no fault.
  NumberColumn optional_number(Names names);
  NumberColumn optional_number_at(std::size_t field);
  NumberColumn clock(Names names) { return optional_number(names); }
  TextColumn text(Names names);
  TextColumn text_at(std::size_t field);
  /// Accepts rows of any width from `width` up.
  void allow_ragged(std::size_t width) { layout_.ragged_from = width; }
  void ignore_lines(std::string beginning) { layout_.other_lines.push_back(std::move(beginning)); }

  /// The sound ones among the first rows, from which to learn units.
  const std::vector<Row>& sample();

  /// Parses on several threads, and passes the rows to `take` one at a time, in order. A row with a
  /// fault, its own or the one returned, is skipped. Throws unless most rows are sound.
  void read(const std::function<Fault(const Row&)>& take);

  /// While reading: the current line's number, and how many rows have been skipped.
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] std::size_t skipped() const { return skipped_; }
  /// Counts a row that was taken, and later proved damaged.
  void skip(std::size_t line, Fault fault);

  /// Adds a frame. A long run gets room for the rest of the file at once, and is never copied.
  Frame& add_frame(std::vector<Frame>& frames) const;

  /// Tells the run which rows were skipped.
  void report_damage(Run& run) const;

 private:
  void take_rows(const Rows& rows, const std::function<Fault(const Row&)>& take);
  [[nodiscard]] std::string damage() const;

  Text& text_;
  Layout layout_;
  Rows first_rows_;
  std::optional<std::vector<Row>> sample_;
  std::size_t lines_done_;
  std::size_t line_ = 0;
  std::size_t rows_ = 0;
  std::size_t skipped_ = 0;
  std::map<std::size_t, Fault> first_faults_;  // By line.
};

}  // namespace tactus::capture
