#include "tools/launch/checks.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "runtime/files.hpp"
#include "tools/report/output_file.hpp"

namespace tactus::launch {
namespace {

std::system_error failure(const char* action, const std::string& name) {
  const int error = errno;
  return {error, std::generic_category(), fmt::format("cannot {} {}", action, name)};
}

bool is_program(const std::filesystem::path& path) {
  return access(path.c_str(), X_OK) == 0 && !is_directory(path);
}

/// With the log's name forgotten, as in `--log %command%`, it would be some other file.
bool may_be_replaced(const std::string& path) {
  if (std::filesystem::is_empty(path)) return true;
  const std::string beginning = runtime::read_text(path);
  return beginning.starts_with("Application,") &&
         beginning.find(",TactusStartMs,") < beginning.find('\n');
}

}  // namespace

std::filesystem::path find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (access(name.c_str(), X_OK) != 0) throw failure("run", name);
    return name;
  }
  const char* search = std::getenv("PATH");
  std::istringstream folders(search != nullptr ? std::string(search) + ':' : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path path = std::filesystem::path(folder) / name;
    if (is_program(path)) return path;
  }
  throw std::runtime_error(
      fmt::format("cannot run {}: there is no such program in PATH{}", name,
                  is_program(name) ? "; for the one in this folder, write ./" + name : ""));
}

void check_log(const std::string& log, const std::filesystem::path& program, Command command) {
  const auto refuse = [&](const char* reason) {
    throw std::runtime_error(fmt::format("the log {} {}", log, reason));
  };
  std::error_code absent;
  bool is_input = std::filesystem::equivalent(log, program, absent);
  for (const std::string& word : command)
    is_input |= std::filesystem::equivalent(log, word, absent);
  if (is_input) refuse("is also part of the command");
  if (std::filesystem::exists(log, absent)) {
    if (!std::filesystem::is_regular_file(log, absent)) refuse("must be an ordinary file");
    if (!may_be_replaced(log)) refuse("would replace a file that is no recording; name a new file");
  }
  if (const char* why = report::why_not_writable(log)) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", log, why));
  }
}

}  // namespace tactus::launch
