// A file and its backup on disk. Whenever the process dies or the power fails, each of the two is
// whole, and the file has changed only if the backup is there.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <optional>

#include "tools/patch/bytes.hpp"

namespace tactus::patch {

// An open file or folder. Failures throw std::system_error.
class Descriptor {
 public:
  Descriptor(std::filesystem::path path, int flags);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  void lock() const;
  Bytes read(size_t size) const;
  void write(ByteView bytes) const;
  void take_owner_and_mode(const struct stat& model) const;
  void flush() const;

 private:
  std::filesystem::path path_;
  int number_;
};

class Store {
 public:
  // Follows symbolic links to the file, and waits for any other run in its folder to end.
  explicit Store(const std::filesystem::path& file);

  const std::filesystem::path& file_path() const { return file_; }
  const std::filesystem::path& backup_path() const { return backup_; }

  Bytes read_file() const;
  std::optional<Bytes> read_backup() const;

  // Fails if there is a backup already.
  void create_backup(ByteView bytes) const;
  // An interrupted run may have left a backup that has not reached the disk.
  void flush_backup() const;
  void replace_file(ByteView bytes) const;

 private:
  std::filesystem::path file_;
  std::filesystem::path backup_;
  Descriptor folder_;
};

}  // namespace tactus::patch
