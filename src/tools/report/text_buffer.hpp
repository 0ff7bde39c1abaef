#pragma once

#include <fmt/format.h>

#include <concepts>
#include <ostream>
#include <string_view>

#include "library/base/time.hpp"

namespace tactus::report {

/// A whole number of units of the last decimal place, which is exact, and several times quicker to
/// print than a double.
template <int Decimals>
struct Fixed {
  Ns units;
};

/// Gathers the millions of small pieces of an export, and passes them to a stream in large ones.
class TextBuffer {
 public:
  explicit TextBuffer(std::ostream& out) : out_(out) {}
  ~TextBuffer() { flush(); }
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;

  template <typename... Pieces>
  void add(const Pieces&... pieces) {
    (add_one(pieces), ...);
    if (text_.size() > kFlushAt) flush();
  }

 private:
  static constexpr std::size_t kFlushAt = 128 << 10;

  void flush() {
    out_.write(text_.data(), static_cast<std::streamsize>(text_.size()));
    text_.clear();
  }

  [[gnu::always_inline]] void add_one(std::string_view piece) {
    const std::size_t end = text_.size();
    text_.resize(end + piece.size());
    piece.copy(text_.data() + end, piece.size());
  }

  void add_one(std::integral auto number) {
    const fmt::format_int digits(number);
    add_one({digits.data(), digits.size()});
  }

  template <int Decimals>
  void add_one(Fixed<Decimals> number) {
    Ns scale = 1;
    for (int i = 0; i < Decimals; ++i) scale *= 10;
    if (number.units < 0) add_one("-");
    add_one(std::abs(number.units) / scale);
    add_one(".");
    // The leading 1 keeps the zeros after it.
    add_one({fmt::format_int(scale + std::abs(number.units) % scale).data() + 1, Decimals});
  }

  std::ostream& out_;
  fmt::memory_buffer text_;
};

}  // namespace tactus::report
