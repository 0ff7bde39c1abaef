#include <CLI/CLI.hpp>

#include "tools/cli/between.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/program.hpp"
#include "tools/wheel/app.hpp"

namespace tactus::wheel {
namespace {

void add_duration(CLI::App& app, const std::string& name, Ns& duration, Ns unit, double least,
                  double most, const std::string& help) {
  const auto set = [unit, &duration](double value) {
    duration = to_ns(value * static_cast<double>(unit));
  };
  app.add_option_function<double>(name, set, help)->check(cli::between(least, most));
}

void define(CLI::App& app, Options& options, cli::Output& output) {
  app.footer(
      "Example: tactus-wheel --seconds 10 --json\n"
      "Keys: P pacing, S smoothing, + and - load, H hitch, Escape quit.");
  add_duration(app, "--seconds", options.duration, kSecond, 0.1, 86'400,
               "Quit after this long, 0.1 to 86400");
  app.add_option("--frames", options.frames, "Quit after this many frames")
      ->check(CLI::Range(1, 1'000'000));
  add_duration(app, "--load", options.controls.load, kMillisecond, 0, to_ms(kMostLoad),
               "Milliseconds of game work in each frame, 0 to 100");
  add_duration(app, "--hitch", options.hitch, kMillisecond, 0, 1000,
               "Milliseconds that a hitch lasts, 0 to 1000; 50 by default");
  app.add_option("--hitch-every", options.hitch_every, "Hitch once in this many frames")
      ->check(CLI::Range(1, 1'000'000));
  app.add_flag_callback(
      "--unpaced", [&] { options.controls.paced = false; }, "Start with pacing off");
  app.add_flag_callback(
      "--unsmoothed", [&] { options.controls.smoothed = false; }, "Start with smoothing off");
  output.add_options(app);
  app.callback([&] {
    output.check();
    output.emit(run(options));
  });
}

}  // namespace
}  // namespace tactus::wheel

int main(int argc, char** argv) {
  tactus::wheel::Options options;
  tactus::cli::Output output;
  return tactus::cli::run_program(
      "tactus-wheel", "A wheel whose spokes stand still only while frames are evenly paced.", argc,
      argv, [&](CLI::App& app) { tactus::wheel::define(app, options, output); });
}
