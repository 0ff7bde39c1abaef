#pragma once

// How each of our programs reads its arguments, reports a failure and exits.

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <iostream>
#include <new>
#include <sstream>

#include "runtime/plain_text.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/help/help_as.hpp"

namespace tactus::cli {

/// Returns the exit status. `define` adds the app's options, and the callbacks that do the work.
template <typename Define>
int run_program(const char* name, const char* description, int argc, char** argv, Define define) {
  try {
    CLI::App app(description, name);
    app.set_version_flag("--version", std::string(name) + " " TACTUS_VERSION);
    help::add_help_as(app, TACTUS_VERSION);
    define(app);
    try {
      app.parse(argc, argv);
    } catch (const CLI::RuntimeError& exit) {
      return exit.get_exit_code();
    } catch (const CLI::ParseError& error) {
      std::ostringstream complaint;
      const int status = app.exit(error, std::cout, complaint);
      std::cerr << runtime::without_controls(complaint.str());
      return status == 0 ? 0 : kExitUsage;
    }
    return 0;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%s: out of memory; each frame takes about 250 bytes, so use fewer\n",
                 name);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", name, runtime::without_controls(error.what()).c_str());
  }
  return kExitFailure;
}

}  // namespace tactus::cli
