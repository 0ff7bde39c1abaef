#include "files.hpp"

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace tactus::test {

TempDir::TempDir() {
  std::random_device random;
  do {
    path_ = std::filesystem::temp_directory_path() / ("tactus-" + std::to_string(random()));
  } while (!std::filesystem::create_directory(path_));
  // Display servers refuse a runtime folder that others can enter.
  std::filesystem::permissions(path_, std::filesystem::perms::owner_all);
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes).flush()) throw std::runtime_error("cannot write " + path.string());
  return path;
}

std::filesystem::path shared_capture(const std::filesystem::path& name) {
  return std::filesystem::path(TACTUS_SHARED_DIR) / "captures" / name;
}

}  // namespace tactus::test
