#include "tools/report/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <random>
#include <system_error>

namespace tactus::report {
namespace {

namespace fs = std::filesystem;

/// Where a path leads, even through a link to a file that does not exist yet.
fs::path target_of(const fs::path& path) {
  fs::path target = fs::weakly_canonical(fs::absolute(path));
  // This ends, because weakly_canonical throws on a loop of links.
  while (fs::is_symlink(target)) {
    target = fs::weakly_canonical(target.parent_path() / fs::read_symlink(target));
  }
  return target;
}

/// A pipe or a device must be written to, not replaced by a file.
bool is_stream(const fs::path& path) {
  return fs::exists(path) && !fs::is_regular_file(path);
}

/// While it lives, a signal that ends the program removes this file first.
class RemovedOnSignal {
 public:
  explicit RemovedOnSignal(const fs::path& path) {
    path_ = path.c_str();
    for (const int signal : kSignals) {
      // One that is ignored or handled does not end the program.
      struct sigaction before{};
      sigaction(signal, nullptr, &before);
      if (before.sa_handler == SIG_DFL) std::signal(signal, remove_and_end);
    }
  }
  ~RemovedOnSignal() { path_ = nullptr; }
  RemovedOnSignal(const RemovedOnSignal&) = delete;
  RemovedOnSignal& operator=(const RemovedOnSignal&) = delete;

 private:
  static constexpr std::array kSignals{SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ};

  static void remove_and_end(int signal) {
    if (const char* path = path_) unlink(path);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  }

  static inline std::atomic<const char*> path_ = nullptr;
};

}  // namespace

bool same_file(const fs::path& one, const fs::path& other) {
  std::error_code absent;
  if (fs::exists(one, absent) || fs::exists(other, absent)) {
    return one == other || fs::equivalent(one, other, absent);
  }
  return target_of(one) == target_of(other);
}

const char* why_not_writable(const fs::path& path) {
  if (fs::is_directory(path)) return "it is a folder";
  if (fs::exists(path) && access(path.c_str(), W_OK) != 0) return "it is read-only";
  if (is_stream(path)) return nullptr;
  const fs::path folder = target_of(path).parent_path();
  if (!fs::is_directory(folder)) return "its folder does not exist";
  return access(folder.c_str(), W_OK) == 0 ? nullptr : "its folder is read-only";
}

void write_atomically(const std::filesystem::path& path,
                      const std::function<void(std::ostream&)>& write) {
  const auto write_to = [&](const fs::path& destination) {
    std::ofstream stream(destination, std::ios::binary);
    if (stream) write(stream);
    stream.close();
    if (!stream) {
      throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
  };
  if (is_stream(path)) {
    write_to(path);
    return;
  }
  const fs::path target = target_of(path);
  const fs::path partial =
      target.parent_path() / fmt::format(".tactus-{:08x}.part", std::random_device()());
  const RemovedOnSignal cleanup(partial);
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
