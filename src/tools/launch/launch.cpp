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
#include "tools/launch/mangohud.hpp"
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

/// Returns the lines for the summary, which is all that a player in Steam sees.
std::string tell_of(const std::vector<std::string>& problems) {
  std::string lines;
  for (const std::string& problem : problems) {
    std::fputs(runtime::without_controls("tactus: " + problem + '\n').c_str(), stderr);
    lines += runtime::without_controls("  " + problem + '\n');
  }
  setenv(runtime::kProblemsVariable, lines.c_str(), 1);
  return lines;
}

/// Returns the words to put before the command. Nothing here keeps the game from starting.
std::vector<std::string> arrange_pacing(const Profile& given, const fs::path& program,
                                        Command command) try {
  if (std::getenv(runtime::kDisableVariable) != nullptr) {
    throw std::runtime_error(fmt::format("{} is set.", runtime::kDisableVariable));
  }
  load_layer_from(fs::read_symlink("/proc/self/exe").parent_path().parent_path());
  Profiles profiles = read_profiles(profiles_path());
  Profile chosen = profiles.for_command(command);
  std::vector<std::string> wrapper;
  try {
    if (chosen.log && !given.log) check_log(*chosen.log, program, command);
  } catch (const std::exception& error) {
    profiles.problems.emplace_back(error.what());
    chosen.log.reset();
  }
  try {
    if (given.over(chosen).hud == true) wrapper = arrange_hud(command);
  } catch (const std::exception& error) {
    profiles.problems.emplace_back(error.what());
  }
  export_options(given);
  export_profiles(profiles, chosen);
  arrange_last_words(
      fmt::format("tactus: {}: not paced, because no frame was seen through Vulkan or OpenGL.\n"
                  "  If it leaves a game running, that game's summary will be in {}/{}.\n{}",
                  program.filename().string(), runtime::state_folder(), runtime::kSummaryName,
                  tell_of(profiles.problems)));
  return wrapper;
} catch (const std::exception& error) {
  const std::string text =
      fmt::format("tactus: {} runs unpaced: {}\n", program.filename().string(), error.what());
  std::fputs(runtime::without_controls(text).c_str(), stderr);
  keep_summary(text);
  return {};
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
  if (options.given.log) check_log(*options.given.log, program, command);
  std::vector<std::string> words = arrange_pacing(options.given, program, command);
  words.insert(words.end(), command.begin(), command.end());
  become(words);
} catch (const std::exception& error) {
  keep_summary(fmt::format("tactus: {}\n", error.what()));
  throw;
}

}  // namespace tactus::launch
