#include "tools/cli/program.hpp"
#include "tools/cli/verbs.hpp"

namespace tactus::cli {
namespace {

void add_verbs(CLI::App& app) {
  app.require_subcommand(1);
  for (auto* add_verb : {add_demo, add_simulate, add_analyze, add_display, add_run, add_status,
                         add_set, add_compare})
    add_verb(app);
  app.failure_message([](const CLI::App* failed, const CLI::Error& error) {
    // Whoever has named no verb needs the list of them.
    return failed->get_subcommands().empty() ? std::string(error.what()) + "\n\n" + failed->help()
                                             : CLI::FailureMessage::simple(failed, error);
  });
}

}  // namespace
}  // namespace tactus::cli

int main(int argc, char** argv) {
  return tactus::cli::run_program("tactus", "Tactus: see, simulate and fix frame pacing.", argc,
                                  argv, tactus::cli::add_verbs);
}
