#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "capture/capture.hpp"
#include "cli/between.hpp"
#include "cli/output.hpp"
#include "cli/verbs.hpp"
#include "cli/what_if.hpp"

namespace tactus::cli {
namespace {

struct AnalyzeOptions {
  std::vector<std::string> files;
  capture::Options reading;
  bool all_swap_chains = false;
  std::optional<double> refresh_hz;
  Output output;
};

void analyze(const AnalyzeOptions& options) {
  const capture::Options& reading = options.reading;
  if (reading.from_s && reading.to_s && *reading.from_s >= *reading.to_s) {
    throw CLI::ValidationError("--from", "must be before --to");
  }
  options.output.check(options.files);

  report::Document document;
  std::vector<std::string> names;
  for (const std::string& file : options.files) {
    std::vector<Run> runs = capture::read_capture(file, reading);
    if (!options.all_swap_chains) runs.resize(1);
    for (Run& run : runs) {
      if (options.refresh_hz) run.refresh_period_ns = period_of(*options.refresh_hz);
      document.add(std::move(run), file);
    }
    names.push_back(std::filesystem::path(file).filename().string());
  }
  document.title = fmt::to_string(fmt::join(names, ", "));
  for (report::Entry& entry : document.entries) entry.sections.push_back(what_if_section(entry));
  options.output.emit(std::move(document));
}

}  // namespace

void add_analyze(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  CLI::App& verb = *app.add_subcommand("analyze", "Measure, diagnose and compare captures");
  verb.add_option("CAPTURE", options->files,
                  "From PresentMon, CapFrameX, FrameView, OCAT, MangoHud, Unreal or Tactus, or a "
                  "plain column of frame times")
      ->type_name("FILE")
      ->required();
  verb.add_option("--process", options->reading.process, "The program to analyse, by name or id")
      ->type_name("NAME");
  verb.add_flag("--all", options->all_swap_chains, "Show every swap chain, not only the game's");
  verb.add_option("--from", options->reading.from_s, "Skip the frames before this time")
      ->type_name("SECONDS")
      ->check(between(0, 1e9));
  verb.add_option("--to", options->reading.to_s, "Skip the frames after this time")
      ->type_name("SECONDS")
      ->check(between(0, 1e9));
  verb.add_option("--refresh", options->refresh_hz,
                  "The display's refresh rate, if the capture cannot show it")
      ->type_name("HZ")
      ->check(between(10, 2000));
  options->output.add_options(verb);
  verb.footer("Example: tactus analyze before.csv after.csv --html report.html");
  verb.callback([options] { analyze(*options); });
}

}  // namespace tactus::cli
