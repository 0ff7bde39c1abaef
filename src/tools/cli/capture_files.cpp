#include "tools/cli/capture_files.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "tools/capture/capture.hpp"
#include "tools/cli/output.hpp"
#include "tools/report/compare/file_names.hpp"
#include "tools/text/printable.hpp"

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostNamed = 10;  // Files left out of one folder. The rest are counted.
/// Far more than a review of many cards and games holds, and far fewer than a home folder.
constexpr std::size_t kMostSearched = 20'000;

class FolderSearch {
 public:
  explicit FolderSearch(const std::string& root) : root_(printable(root)) {
    list(root);
    std::vector<std::string> exports;
    for (const fs::path& file : found_) {
      if (!fs::is_regular_file(file) || !capture::is_capture(file)) {
        leave_out(file, "is not a capture");
      } else {
        (is_export(file) ? exports : captures).push_back(file.string());
      }
    }
    // Beside captures, an export would count them twice.
    if (captures.empty()) std::swap(captures, exports);
    for (const std::string& file : exports) leave_out(file, "is an export; name it to read it");
    if (left_out_ > kMostNamed) {
      fmt::print(stderr, "Left out {} more files in {}\n", left_out_ - kMostNamed, root_);
    }
    if (captures.empty()) throw capture::Error(root_ + ": holds no captures");
  }

  std::vector<std::string> captures;

 private:
  /// Links are followed, but no folder is entered twice. Hidden ones, such as .git, are skipped.
  void list(const fs::path& folder) {
    if (!entered_.insert(fs::canonical(folder)).second) return;
    std::set<std::pair<std::string, fs::path>> sorted;
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (++searched_ > kMostSearched) {
        throw capture::Error(
            fmt::format("{}: holds more than {} files; name the folders with the captures", root_,
                        kMostSearched));
      }
      sorted.emplace(report::natural_sort_key(path.filename().string()), path);
    }
    for (const auto& [key, path] : sorted) {
      if (!is_folder(path.string())) {
        found_.push_back(path);
      } else if (!key.starts_with('.')) {
        list(path);
      }
    }
  }

  void leave_out(const fs::path& file, const char* why) {
    if (++left_out_ > kMostNamed) return;
    fmt::print(stderr, "Left out {}, which {}\n", printable(file.string()), why);
  }

  std::string root_;
  std::set<fs::path> entered_;
  std::vector<fs::path> found_;
  std::size_t searched_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace

bool is_folder(const std::string& path) {
  std::error_code absent;
  return path != "-" && fs::is_directory(path, absent);
}

std::vector<std::string> capture_files(const std::vector<std::string>& paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const std::vector<std::string> own =
        is_folder(path) ? FolderSearch(path).captures : std::vector{path};
    files.insert(files.end(), own.begin(), own.end());
  }
  return files;
}

}  // namespace tactus::cli
