#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace tactus::test {

/// A new empty folder, removed with its contents at the end of the scope.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

/// Both throw on failure. write_file returns its path.
std::string read_file(const std::filesystem::path& path);
std::filesystem::path write_file(const std::filesystem::path& path, std::string_view bytes);

/// The path of a real capture, such as "presentmon-v2/gold0.csv".
std::filesystem::path shared_capture(const std::filesystem::path& name = {});

}  // namespace tactus::test

/// Begins a test that reads other people's captures, which are not part of the project.
#define TACTUS_SKIP_WITHOUT_CAPTURES()                                  \
  if (!std::filesystem::is_directory(::tactus::test::shared_capture())) \
  GTEST_SKIP() << "no real captures in " << ::tactus::test::shared_capture()
