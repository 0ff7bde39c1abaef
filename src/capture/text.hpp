#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <string_view>

namespace tactus::capture {

/// A stream's text as UTF-8, in blocks of whole lines, so that no file is ever held in memory.
/// Lines end in "\n" or "\r\n". The encoding is that of the byte-order mark, else UTF-8.
class Text {
 public:
  explicit Text(std::istream& stream);
  ~Text();

  /// The first block, by which the format is recognised.
  [[nodiscard]] std::string_view head() const { return head_; }
  /// Replaces `block` with the next one after the head. Returns false at the end.
  bool next(std::string& block);
  /// The head and all that follows it. Throws beyond the limit.
  std::string all(std::size_t most_megabytes);
  /// Goes back to just after the head. The stream must be seekable.
  void rewind();

  [[nodiscard]] bool seekable() const { return bytes_ > 0; }
  /// The size of the whole text as a multiple of the head's; 1 for a pipe.
  [[nodiscard]] double heads() const { return heads_; }

 private:
  class Decoder;
  void append(std::string& block);

  std::istream& stream_;
  std::streamoff bytes_ = 0;
  double heads_ = 1;
  std::unique_ptr<Decoder> decoder_;  // Null for UTF-8.
  bool at_start_ = true;
  std::string head_;
  std::string partial_line_;
};

/// Opens a file for Text. Like Text, throws an Error that leaves the caller to name the file.
std::ifstream open_file(const std::filesystem::path& path);

/// Removes the first line from `text` and returns it without its line end.
std::string_view take_line(std::string_view& text);

/// A file's own words, made safe to show: valid UTF-8, short, and without control characters.
std::string printable(std::string_view words);

}  // namespace tactus::capture
