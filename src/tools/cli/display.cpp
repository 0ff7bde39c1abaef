#include <fmt/core.h>

#include <memory>

#include "tools/cli/between.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/probe/probe.hpp"

namespace tactus::cli {
namespace {

struct DisplayOptions {
  double seconds = 4;
  bool json = false;
};

void display(const DisplayOptions& options) {
  const probe::Probe found = probe::probe_display(
      adapters::run_plain_loop(TACTUS_MODE_OFF, to_ns(options.seconds * kSecond), /*work=*/0));
  fmt::print("{}", options.json ? to_json(found) : to_text(found));
}

}  // namespace

void add_display(CLI::App& app) {
  const auto options = std::make_shared<DisplayOptions>();
  CLI::App& verb = *app.add_subcommand("display", "Measure the display's true refresh rate");
  verb.add_option("--seconds", options->seconds, "How long to measure, 0.5 to 600")
      ->check(between(0.5, 600))
      ->capture_default_str();
  verb.add_flag("--json", options->json, "Print JSON instead of a table");
  verb.footer("Example: tactus display --seconds 10");
  verb.callback([options] { display(*options); });
}

}  // namespace tactus::cli
