#include "report/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace tactus::report {

void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write) {
  namespace fs = std::filesystem;
  const auto write_to = [&](const fs::path& destination) {
    std::ofstream stream(destination, std::ios::binary);
    if (stream) write(stream);
    stream.close();
    if (!stream) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
  };
  // A pipe or a device, such as /dev/stdout, must not be replaced by a file.
  if (fs::exists(path) && !fs::is_regular_file(path)) {
    write_to(path);
    return;
  }
  const fs::path target = fs::weakly_canonical(path);
  const fs::path partial =
      target.parent_path() / fmt::format(".tactus-{:08x}.part", std::random_device()());
  try {
    write_to(partial);
    if (fs::exists(target)) fs::permissions(partial, fs::status(target).permissions());
    fs::rename(partial, target);
  } catch (...) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

}  // namespace tactus::report
