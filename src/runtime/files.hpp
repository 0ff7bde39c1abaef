#pragma once

// The small files that `tactus run` and its libraries share. A failure must not stop a game, so it
// is returned, never thrown.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>
#include <string>

namespace tactus::runtime {

/// Unlike a stream, it is not inherited by the programs that a game starts, and never blocks.
class File {
 public:
  File(const std::string& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, 0666)) {}
  /// Takes over a descriptor, which is negative if there is none.
  explicit File(int number) : number_(number) {}
  ~File() {
    if (is_open()) close(number_);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

/// Text that changes whenever the file is written to; empty if it is not open.
inline std::string version_of(const File& file) {
  struct stat status{};
  if (fstat(file.number(), &status) != 0) return "";
  return std::to_string(status.st_size) + ' ' + std::to_string(status.st_mtim.tv_sec) + ' ' +
         std::to_string(status.st_mtim.tv_nsec);
}

/// Its first few thousand bytes; empty if it cannot be read.
inline std::string read_text(const std::string& path) {
  std::array<char, 4096> text{};
  const ssize_t size = read(File(path, O_RDONLY).number(), text.data(), text.size());
  return size > 0 ? std::string(text.data(), size) : "";
}

inline bool write_text(int descriptor, const std::string& text) {
  return write(descriptor, text.data(), text.size()) == static_cast<ssize_t>(text.size());
}

/// Replaces a file atomically, creating its folder, which is empty if there is none.
inline bool keep_text(const std::string& folder, const std::string& name, const std::string& text) {
  if (folder.empty()) return false;
  std::error_code ignored;
  std::filesystem::create_directories(folder, ignored);
  const std::string path = folder + '/' + name;
  const std::string draft = path + '.' + std::to_string(getpid());
  const bool kept = write_text(File(draft, O_WRONLY | O_CREAT | O_TRUNC).number(), text) &&
                    std::rename(draft.c_str(), path.c_str()) == 0;
  if (!kept) unlink(draft.c_str());
  return kept;
}

}  // namespace tactus::runtime
