#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

struct archive;

namespace tactus::capture {

/// The bytes of a file, a pipe or memory, unpacked if they are compressed. What it throws is an
/// Error that leaves the caller to name the file.
class Input {
 public:
  /// `open` returns a new file descriptor, or -1. `size` is 0 for one that can be read only once.
  Input(std::function<int()> open, std::uintmax_t size);

  /// The next bytes, which last until the next call. Empty at the end.
  std::string_view next();

  [[nodiscard]] bool can_rewind() const { return size_ > 0; }
  void rewind();

  /// The whole as a multiple of what has been read; 1 if that is not known.
  [[nodiscard]] double whole_over_read() const;

 private:
  bool next_file();
  void check(int status) const;

  struct Source;

  std::function<int()> open_;
  std::uintmax_t size_;
  std::shared_ptr<Source> source_;
  std::shared_ptr<archive> archive_;
  bool ended_ = false;
};

/// "-" is standard input.
Input open_file(const std::filesystem::path& path);

/// The bytes must outlast it.
Input open_bytes(std::string_view bytes);

}  // namespace tactus::capture
