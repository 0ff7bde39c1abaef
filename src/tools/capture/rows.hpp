#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/capture/fields.hpp"
#include "tools/capture/numbers.hpp"

namespace tactus::capture {

/// Why a row is unusable, in words for the user; null if it is sound.
using Fault = const char*;

/// A column that a reader asked for. One that the file lacks is false, and its cells are empty.
template <typename Cell>
struct Column {
  std::size_t slot = 0;
  explicit operator bool() const { return slot != 0; }
};
using NumberColumn = Column<double>;
using TextColumn = Column<std::string_view>;

struct Row {
  double operator[](NumberColumn column) const { return numbers[column.slot]; }
  std::string_view operator[](TextColumn column) const { return texts[column.slot]; }

  const double* numbers = nullptr;
  const std::string_view* texts = nullptr;
  std::size_t line = 0;   ///< Within its block, from 1.
  std::size_t width = 0;  ///< How many fields it has.
  Fault fault = nullptr;
};

/// Which fields to take from each line, and what a sound line looks like.
struct Layout {
  struct Number {
    std::size_t field = 0;
    bool optional = false;  ///< A row can do without it. A clock is, and may be a date.
  };

  Header header;
  std::vector<Number> numbers;  ///< In slot order, from slot 1; likewise the texts.
  std::vector<std::size_t> texts;
  std::size_t width = 0;
  std::optional<std::size_t> ragged_from;  ///< Rows may have any width from this up.
  std::vector<std::string> other_lines;    ///< The beginnings of lines that are not rows.
  bool decimal_comma = false;
  std::size_t last_decimals = 0;  ///< Of the last field, if it has as many in every row.

  [[nodiscard]] bool is_row(std::string_view line) const;
  /// Sets the width and the number format to those that most of these lines have.
  void learn(std::string_view lines);
};

/// The parsed rows of one block of text, to which they refer.
class Rows {
 public:
  void parse(std::string_view block, const Layout& layout);

  [[nodiscard]] const std::vector<Row>& all() const { return rows_; }
  [[nodiscard]] std::size_t lines() const { return lines_; }

 private:
  Fault parse_cells(const Layout& layout);

  Fields fields_;
  std::vector<Row> rows_;
  std::vector<double> numbers_;
  std::vector<std::string_view> texts_;
  std::size_t lines_ = 0;
};

}  // namespace tactus::capture
