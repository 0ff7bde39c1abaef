#include "runtime/last_thread.hpp"

#include <cstdlib>
#include <filesystem>

#include "library/platform/thread.hpp"
#include "runtime/files.hpp"

namespace tactus::runtime {
namespace {

/// Its "stat" file reads "ID (NAME) STATE ...", and NAME may hold anything.
bool has_ended(const std::string& stat) {
  const std::size_t name_end = stat.rfind(')');
  return name_end != std::string::npos && stat.compare(name_end, 3, ") Z") == 0;
}

bool only_our_threads_remain() {
  if (!has_ended(read_text("/proc/self/stat"))) return false;  // The main thread's.
  const std::string ours = std::string(" (") + platform::kThreadName + ") ";
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    // One that has just gone reads as empty. It may have started another, so that counts as alive.
    const std::string stat = read_text(thread.path() / "stat");
    if (!has_ended(stat) && stat.find(ours) == std::string::npos) return false;
  }
  return true;
}

}  // namespace

void exit_if_only_our_threads_remain() try {
  // On a new thread, because the exit handlers wait for the one that calls this.
  if (only_our_threads_remain()) platform::start_thread([] { std::exit(0); }).detach();
} catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): it is tried again soon.
}

}  // namespace tactus::runtime
