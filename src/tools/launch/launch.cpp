#include "tools/launch/launch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <stdexcept>

#include "runtime/files.hpp"
#include "runtime/plain_text.hpp"
#include "runtime/variables.hpp"
#include "tools/launch/checks.hpp"
#include "tools/launch/environment.hpp"
#include "tools/launch/watcher.hpp"

namespace tactus::launch {
namespace {

namespace fs = std::filesystem;

/// For a player whose launcher hides what we print. The game runs even if it cannot be kept.
void keep_summary(const std::string& text) {
  runtime::keep_text(runtime::state_folder(), runtime::kSummaryName,
                     runtime::without_controls(text));
}

/// What to say unless the layer has something better.
void arrange_last_words(const std::string& text) {
  keep_summary(text);
  const std::string name = fmt::format("running-{}.txt", getpid());
  if (!runtime::keep_text(runtime::state_folder(), name, runtime::without_controls(text))) return;
  const std::string path = runtime::state_folder() + '/' + name;
  setenv(runtime::kLastWordsVariable, path.c_str(), 1);
  if (!print_after_exit(path)) unlink(path.c_str());
}

void arrange_pacing(const Options& options, const std::string& name) try {
  if (std::getenv(runtime::kDisableVariable) != nullptr) {
    throw std::runtime_error(fmt::format("{} is set.", runtime::kDisableVariable));
  }
  load_layer_from(fs::read_symlink("/proc/self/exe").parent_path().parent_path());
  export_options(options);
  arrange_last_words(
      fmt::format("tactus: {}: not paced, because no frame was seen through Vulkan or OpenGL.\n"
                  "  If it leaves a game running, that game's summary will be in {}/{}.\n",
                  name, runtime::state_folder(), runtime::kSummaryName));
} catch (const std::exception& error) {
  const std::string text = fmt::format("tactus: {} runs unpaced: {}\n", name, error.what());
  std::fputs(runtime::without_controls(text).c_str(), stderr);
  keep_summary(text);
}

[[noreturn]] void become(Command command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  execvp(arguments.front(), arguments.data());
  // The program is there, so what is missing is what runs it.
  const char* reason = errno != ENOENT ? std::strerror(errno)
                                       : "its interpreter is missing. A script may have Windows "
                                         "line endings; a program may need 32-bit libraries";
  if (const char* last_words = std::getenv(runtime::kLastWordsVariable)) unlink(last_words);
  throw std::runtime_error(fmt::format("cannot run {}: {}", command.front(), reason));
}

}  // namespace

void run(const Options& options) try {
  const Command command = export_assignments(options.command);
  const fs::path program = find_program(command.front());
  if (options.log) check_log(*options.log, program, command);
  arrange_pacing(options, program.filename());
  become(command);
} catch (const std::exception& error) {
  keep_summary(fmt::format("tactus: {}\n", error.what()));
  throw;
}

}  // namespace tactus::launch
