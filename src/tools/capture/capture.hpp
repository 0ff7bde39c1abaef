#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "library/record/run.hpp"

namespace tactus::capture {

struct Options {
  /// Keeps one program's swap chains: its name (in any case, ".exe" optional) or its process id.
  std::string process;
  std::optional<double> from_s;  ///< Seconds after the capture's first frame.
  std::optional<double> to_s;
};

/// A capture that cannot be used. The message is for the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A file whose bytes cannot be had, so that nothing is known of what it holds.
class Unreadable : public Error {
 public:
  using Error::Error;
};

/// Reads a capture in any supported format: one run for each swap chain, the game first.
/// Returns at least one run, each with at least one frame, or throws Error. The file may be
/// compressed, and "-" is standard input.
std::vector<Run> read_capture(const std::filesystem::path& path, const Options& options = {});

/// The same for a file's bytes. `name` stands for the file in messages and in unnamed runs.
std::vector<Run> parse_capture(std::string_view bytes, const std::string& name,
                               const Options& options = {});

/// Whether a file begins as a capture does, however the rest of it reads. One that is Unreadable
/// may.
bool is_capture(const std::filesystem::path& path);

}  // namespace tactus::capture
