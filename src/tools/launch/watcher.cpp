#include "tools/launch/watcher.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "runtime/files.hpp"

namespace tactus::launch {
namespace {

[[noreturn]] void watch(int process, const std::string& path) {
  // It must not share the program's signals, or keep its pipes and its folder in use.
  setsid();
  std::signal(SIGPIPE, SIG_IGN);
  dup2(process, STDIN_FILENO);
  close(STDOUT_FILENO);
  closefrom(STDERR_FILENO + 1);
  [[maybe_unused]] const int moved = chdir("/");

  pollfd ended{STDIN_FILENO, POLLIN};
  while (poll(&ended, 1, -1) < 0 && errno == EINTR) {
  }
  const std::string text = runtime::read_text(path);
  unlink(path.c_str());
  _exit(runtime::write_text(STDERR_FILENO, text) ? 0 : 1);
}

}  // namespace

bool print_after_exit(const std::string& path) {
  // A process that adopts orphans would get the watcher back, and might wait for it for ever.
  int adopts = 0;
  if (getpid() == 1 || prctl(PR_GET_CHILD_SUBREAPER, &adopts) != 0 || adopts != 0) return false;
  const auto process = static_cast<int>(syscall(SYS_pidfd_open, getpid(), 0));
  if (process < 0) return false;
  const pid_t child = fork();
  if (child == 0) {
    if (fork() == 0) watch(process, path);
    _exit(0);
  }
  if (child > 0) waitpid(child, nullptr, 0);
  close(process);
  return child > 0;
}

}  // namespace tactus::launch
