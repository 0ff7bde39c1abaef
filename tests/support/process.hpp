#pragma once

// Running other programs. POSIX only.

#include <sys/types.h>

#include <chrono>
#include <csignal>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "files.hpp"

namespace tactus::test {

using Arguments = std::vector<std::string>;  ///< The first is the program, looked up in PATH.
/// Changes to this process's environment; std::nullopt removes a variable.
using Environment = std::map<std::string, std::optional<std::string>>;

inline constexpr std::chrono::milliseconds kTimeLimit = std::chrono::seconds(120);

struct Outcome {
  int status = 0;  ///< As a shell gives it: 128 + N after signal N, 127 if it could not start.
  bool timed_out = false;
  std::string out;
  std::string err;
};

/// A program in the background. It is stopped, with its own children, at the end of the scope.
class Child {
 public:
  explicit Child(const Arguments& arguments, const Environment& environment = {});
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  [[nodiscard]] pid_t id() const { return id_; }
  [[nodiscard]] bool running() const;
  [[nodiscard]] std::string out() const;  ///< What it has written so far.
  [[nodiscard]] std::string err() const;

  /// Waits for it to end, and kills it at the limit.
  Outcome wait(std::chrono::milliseconds limit = kTimeLimit);
  /// Signals it, and kills it if it has not ended a few seconds later.
  Outcome stop(int signal = SIGTERM);

 private:
  void end(std::chrono::milliseconds limit);

  TempDir output_;
  pid_t id_ = 0;
  std::optional<int> status_;
  bool timed_out_ = false;
};

/// Runs a program to its end.
Outcome run_program(const Arguments& arguments, const Environment& environment = {},
                    std::chrono::milliseconds limit = kTimeLimit);

/// Polls, for example until a server's socket exists. Returns false at the limit.
bool eventually(const std::function<bool()>& condition,
                std::chrono::milliseconds limit = kTimeLimit);

/// Whether a program is in PATH.
bool installed(const std::string& program);

}  // namespace tactus::test
