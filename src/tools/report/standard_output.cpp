#include "tools/report/standard_output.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <system_error>

#include "tools/report/text.hpp"

namespace tactus::report {

bool is_standard_output(const std::string& file) {
  struct stat named{};
  struct stat ours{};
  return file == "-" ||
         (stat(file.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &ours) == 0 &&
          !S_ISCHR(named.st_mode) && named.st_dev == ours.st_dev && named.st_ino == ours.st_ino);
}

std::size_t output_width() {
  constexpr long kNarrowest = 20;
  const char* stated = std::getenv("COLUMNS");
  long columns = stated != nullptr ? std::strtol(stated, nullptr, 10) : 0;
  if (winsize window{}; columns <= 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0) {
    columns = window.ws_col;
  }
  return columns > 0 ? std::max(columns, kNarrowest) : kAnyWidth;
}

void print(const std::function<void(std::ostream&)>& write) {
  // The signal would end the verb before its files were written and its budgets had their say.
  std::signal(SIGPIPE, SIG_IGN);
  write(std::cout);
  if (!std::cout.flush() && errno != EPIPE) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

}  // namespace tactus::report
