#include "launch/launch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "launch/environment.hpp"
#include "launch/watcher.hpp"
#include "layer/variables.hpp"
#include "report/output_file.hpp"

namespace tactus::launch {
namespace {

namespace fs = std::filesystem;

std::runtime_error failure(const char* action, const std::string& name) {
  return std::runtime_error(fmt::format("cannot {} {}: {}", action, name, std::strerror(errno)));
}

/// As execvp will find it. A mistyped name must not cost the user the previous log.
fs::path find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) {
    if (access(name.c_str(), X_OK) != 0) throw failure("run", name);
    return name;
  }
  const char* search = std::getenv("PATH");
  std::istringstream folders(search != nullptr ? std::string(search) + ':' : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    fs::path path = fs::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0 && !is_directory(path)) return path;
  }
  throw std::runtime_error(fmt::format("cannot run {}: there is no such program in PATH", name));
}

/// The first process to present takes the log because it is empty.
void empty_log(const std::string& log, const fs::path& program,
               const std::vector<std::string>& command) {
  std::error_code absent;
  bool is_input = fs::equivalent(log, program, absent);
  for (const std::string& argument : command) is_input |= fs::equivalent(log, argument, absent);
  if (is_input) {
    throw std::runtime_error(fmt::format("the log {} is also part of the command", log));
  }
  if (fs::exists(log, absent) && !fs::is_regular_file(log, absent)) {
    throw std::runtime_error(fmt::format("the log {} must be an ordinary file", log));
  }
  if (!std::ofstream(log)) throw failure("write", log);
}

/// Keeps a summary for now, until the layer has a better one. Returns the folder, or nothing if it
/// cannot be written: the game still runs.
std::optional<fs::path> keep_summary(const std::string& text) try {
  fs::path folder = layer::state_folder();
  create_directories(folder);
  report::write_atomically(folder / layer::kSummaryName, [&](std::ostream& out) { out << text; });
  return folder;
} catch (const std::exception&) {
  return std::nullopt;
}

void arrange_last_words(const std::string& text) {
  const std::optional<fs::path> folder = keep_summary(text);
  if (!folder) return;
  const fs::path path = *folder / fmt::format("running-{}.txt", getpid());
  if (!(std::ofstream(path) << text)) return;
  setenv(layer::kLastWordsVariable, path.c_str(), 1);
  if (!print_after_exit(path)) unlink(path.c_str());
}

}  // namespace

void run(const Options& options) {
  const fs::path program = find_program(options.command.front());
  if (options.log) empty_log(*options.log, program, options.command);

  const std::string name = program.filename();
  try {
    if (std::getenv(layer::kDisableVariable) != nullptr) {
      throw std::runtime_error(fmt::format("{} is set.", layer::kDisableVariable));
    }
    load_layer_from(fs::read_symlink("/proc/self/exe").parent_path().parent_path());
    export_options(options);
    arrange_last_words(fmt::format(
        "tactus: {}: not paced, because no frame was seen through Vulkan or OpenGL.\n", name));
  } catch (const std::exception& error) {
    const std::string text = fmt::format("tactus: {} runs unpaced: {}\n", name, error.what());
    std::fputs(text.c_str(), stderr);
    keep_summary(text);
  }

  std::vector<char*> arguments;
  arguments.reserve(options.command.size() + 1);
  for (const std::string& argument : options.command) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);
  execvp(arguments.front(), arguments.data());
  const std::runtime_error error = failure("run", options.command.front());
  if (const char* last_words = std::getenv(layer::kLastWordsVariable)) unlink(last_words);
  keep_summary(fmt::format("tactus: {}\n", error.what()));
  throw std::runtime_error(error);
}

}  // namespace tactus::launch
