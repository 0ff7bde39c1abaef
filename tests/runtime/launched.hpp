#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "support/process.hpp"

namespace tactus::test {

inline const std::filesystem::path kBin = TACTUS_BIN_DIR;
inline const std::string kTactus = kBin / "tactus";
inline const std::string kPlainGame = kBin / "layer_plain_game";
inline const std::string kSdlGame = kBin / "layer_sdl_game";
inline const Arguments kOnXvfb{TACTUS_SOURCE_DIR "/scripts/with-display", "xvfb", "60", "--"};
inline const Arguments kOnMutter{TACTUS_SOURCE_DIR "/scripts/with-display", "mutter", "59.95",
                                 "--"};
inline const std::string kSanitizerRuntime = TACTUS_SANITIZER_RUNTIME;  ///< Usually empty.

inline Arguments operator+(Arguments left, const Arguments& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// `tactus run`, with a log and a state folder of its own.
class Launched : public testing::Test {
 protected:
  Launched() {
    if (kSanitizerRuntime.empty()) return;
    environment["LD_PRELOAD"] = kSanitizerRuntime + ":libstdc++.so.6";  // It needs both at once.
    // Shells, servers and Mesa all leak. A report in a file is seen whoever ignores the status.
    environment["ASAN_OPTIONS"] = "detect_leaks=0:log_path=" + (reports_ / "report").string();
  }

  void TearDown() override {
    for (const auto& report : std::filesystem::directory_iterator(reports_.path())) {
      ADD_FAILURE() << read_file(report);
    }
  }

  [[nodiscard]] Arguments tactus_run(const Arguments& options = {}) const {
    return Arguments{kTactus, "run", "--log", log} + options + Arguments{"--"};
  }
  Outcome run(const Arguments& command) { return run_program(command, environment); }

  static std::size_t rows(const std::filesystem::path& file) {
    return std::max<std::size_t>(occurrences(read_file(file), "\n"), 1) - 1;
  }

  [[nodiscard]] std::vector<std::string> cells_of(const std::string& column) const {
    std::istringstream lines(read_file(log));
    std::string line;
    std::getline(lines, line);
    const std::size_t index = occurrences(line.substr(0, line.find(column)), ",");
    std::vector<std::string> found;
    while (std::getline(lines, line)) {
      std::istringstream cells(line);
      std::string& cell = found.emplace_back();
      for (std::size_t at = 0; at <= index; ++at) std::getline(cells, cell, ',');
    }
    return found;
  }

  /// How many rows of the log have a value in the column.
  [[nodiscard]] std::size_t rows_with(const std::string& column) const {
    return rows(log) - static_cast<std::size_t>(std::ranges::count(cells_of(column), "NA"));
  }

  /// Of the later half of the frames, the share that began before the previous one was shown.
  double share_queued(const Arguments& options, const Arguments& game) {
    environment["SDL_VIDEODRIVER"] = "wayland";
    const Outcome outcome = run(kOnMutter + tactus_run(options) + game);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const std::vector<std::string> starts = cells_of("TactusStartMs");
    const std::vector<std::string> displays = cells_of("TactusDisplayMs");
    double queued = 0;
    double frames = 0;
    for (std::size_t frame = starts.size() / 2 + 1; frame < starts.size(); ++frame, ++frames) {
      const std::string& previous = displays[frame - 1];
      if (previous == "NA" || std::stod(starts[frame]) < std::stod(previous)) ++queued;
    }
    return queued / frames;
  }

  /// Copies the command and its libraries to another prefix, and returns the command.
  static std::string install_in(const std::filesystem::path& prefix) {
    using std::filesystem::copy_options;
    for (const char* part : {"bin/tactus", "lib/tactus", "share/vulkan"}) {
      create_directories((prefix / part).parent_path());
      copy(kBin.parent_path() / part, prefix / part,
           copy_options::recursive | copy_options::copy_symlinks);
    }
    return prefix / "bin/tactus";
  }

  TempDir folder;
  const std::string log = folder / "game.csv";
  const std::filesystem::path summary = folder / "tactus/last-run.txt";
  Environment environment{{"XDG_STATE_HOME", folder.path()},
                          {"XDG_CONFIG_HOME", folder.path()},
                          {"LP_NUM_THREADS", "1"}};

 private:
  TempDir reports_;
};

}  // namespace tactus::test
