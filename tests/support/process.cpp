#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <system_error>
#include <thread>

extern char** environ;

namespace tactus::test {
namespace {

constexpr std::chrono::seconds kGrace(5);

/// env(1) applies the changes and then becomes the program, which keeps the process id.
Arguments through_env(const Arguments& arguments, const Environment& environment) {
  Arguments command{"env"};
  for (const auto& [name, value] : environment) {
    if (!value) command.insert(command.end(), {"-u", name});
  }
  for (const auto& [name, value] : environment) {
    if (value) command.push_back(name + "=" + *value);
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace

Child::Child(const Arguments& arguments, const Environment& environment) {
  Arguments command = through_env(arguments, environment);
  std::vector<char*> argv(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, write_file(output_ / "out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, write_file(output_ / "err", "").c_str(), O_WRONLY, 0);
  // Its own process group, and no ignored signals inherited from whatever runs the tests.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int error = posix_spawnp(&id_, argv[0], &files, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::system_error(error, std::generic_category(), arguments.at(0));
}

Child::~Child() {
  if (running()) kill(id_, SIGTERM);
  end(kGrace);
}

bool Child::running() const {
  if (status_) return false;
  siginfo_t info{};  // WNOWAIT keeps the id ours until end() has signalled its group.
  return waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0;
}

std::string Child::out() const {
  return read_file(output_ / "out");
}

std::string Child::err() const {
  return read_file(output_ / "err");
}

void Child::end(std::chrono::milliseconds limit) {
  if (status_) return;
  timed_out_ = !eventually([this] { return !running(); }, limit);
  kill(-id_, SIGKILL);
  int status = 0;
  waitpid(id_, &status, 0);
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Outcome Child::wait(std::chrono::milliseconds limit) {
  end(limit);
  return {.status = *status_, .timed_out = timed_out_, .out = out(), .err = err()};
}

Outcome Child::stop(int signal) {
  if (running()) kill(id_, signal);
  return wait(kGrace);
}

Outcome run_program(const Arguments& arguments, const Environment& environment,
                    std::chrono::milliseconds limit) {
  return Child(arguments, environment).wait(limit);
}

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

bool installed(const std::string& program) {
  return run_program({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

}  // namespace tactus::test
