#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "tools/capture/input.hpp"

namespace tactus::capture {

/// An input's text as UTF-8, in blocks of whole lines, so that no file is ever held in memory.
/// Lines end in "\n" or "\r\n". The encoding is that of the byte-order mark, else UTF-8.
class Text {
 public:
  explicit Text(Input& input);
  ~Text();

  /// The first block, by which the format is recognised.
  [[nodiscard]] std::string_view head() const { return head_; }
  /// Replaces `block` with the next one after the head. Returns false at the end.
  bool next(std::string& block);
  /// The head and all that follows it. Throws beyond the limit.
  std::string all(std::size_t most_megabytes);
  /// Goes back to just after the head.
  void rewind();
  [[nodiscard]] bool can_rewind() const { return input_.can_rewind(); }

  /// The size of the whole text as a multiple of the head's; 1 for a pipe.
  [[nodiscard]] double heads() const { return heads_; }

 private:
  class Decoder;
  void append(std::string& block);

  Input& input_;
  double heads_ = 1;
  std::unique_ptr<Decoder> decoder_;  // Null for UTF-8.
  bool at_start_ = true;
  bool ended_ = false;
  std::string head_;
  std::string partial_line_;
};

/// Removes the first line from `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace tactus::capture
