#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>
#include <new>

#include "cli/verbs.hpp"

namespace tactus::cli {
namespace {

int dispatch(int argc, char** argv) {
  CLI::App app("Tactus: see, simulate and fix frame pacing.", "tactus");
  app.set_version_flag("--version", "tactus " TACTUS_VERSION);
  app.require_subcommand(1);
  for (auto* add_verb : {add_demo, add_simulate, add_analyze, add_display, add_run}) add_verb(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& exit) {
    return exit.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitUsage;
  }
  return 0;
}

}  // namespace
}  // namespace tactus::cli

int main(int argc, char** argv) {
  try {
    return tactus::cli::dispatch(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("tactus: out of memory; each frame takes about 250 bytes, so use fewer\n", stderr);
    return tactus::cli::kExitFailure;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tactus: %s\n", error.what());
    return tactus::cli::kExitFailure;
  }
}
