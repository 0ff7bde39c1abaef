// Runs the real tactus-patch on a file in a folder of its own.
#pragma once

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <map>

#include "tools/patch/fixture.hpp"

namespace tactus::patch {

class Sandbox {
 public:
  explicit Sandbox(ByteView contents) { test::write_file(file, text_of(contents)); }

  // `wrapper` is a program, with its arguments, that runs the tool.
  test::Outcome run(const test::Arguments& flags = {}, test::Arguments wrapper = {}) const {
    wrapper.insert(wrapper.end(), {TACTUS_BIN_DIR "/tactus-patch", file});
    wrapper.insert(wrapper.end(), flags.begin(), flags.end());
    return test::run_program(wrapper);
  }

  static bool holds(const std::filesystem::path& path, ByteView contents) {
    return std::filesystem::exists(path) && test::read_file(path) == text_of(contents);
  }

  // Differs after any write in the folder, even of the same bytes.
  std::map<std::string, std::string> snapshot() const {
    std::map<std::string, std::string> entries;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      struct stat status{};
      ::lstat(entry.path().c_str(), &status);
      const bool readable = S_ISREG(status.st_mode) && status.st_size < 1 << 20;
      entries[entry.path().filename()] = testing::PrintToString(
          std::tuple(status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                     sha256(bytes_of(readable ? test::read_file(entry) : ""))));
    }
    return entries;
  }

  test::Outcome run_expecting_no_write(const test::Arguments& flags = {}) const {
    const auto before = snapshot();
    test::Outcome outcome = run(flags);
    EXPECT_EQ(snapshot(), before);
    return outcome;
  }

  void expect_refusal(const std::string& name, const std::string& detail = "",
                      const test::Arguments& flags = {}) const {
    const test::Outcome outcome = run_expecting_no_write(flags);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::StartsWith("tactus-patch: refused (" + name + "): "));
    EXPECT_THAT(outcome.err, testing::HasSubstr(detail));
  }

  const test::TempDir folder;
  const std::filesystem::path file = folder / "wakeboardd";
  const std::filesystem::path backup = folder / "wakeboardd.bak";
};

}  // namespace tactus::patch
