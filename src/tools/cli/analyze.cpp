#include <fmt/format.h>

#include <filesystem>
#include <memory>
#include <set>

#include "tools/capture/capture.hpp"
#include "tools/cli/between.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/cli/what_if.hpp"
#include "tools/text/printable.hpp"

namespace tactus::cli {
namespace {

struct AnalyzeOptions {
  std::vector<std::string> files;
  capture::Options reading;
  bool all_swap_chains = false;
  std::optional<double> refresh_hz;
  Output output;
};

/// A folder stands for the captures in it, in order of name.
std::vector<std::string> files_of(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    if (std::error_code absent; path == "-" || !fs::is_directory(path, absent)) {
      files.push_back(path);
      continue;
    }
    const std::size_t before = files.size();
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(path), {})) {
      if (!fs::is_regular_file(file) || !capture::is_capture(file)) {
        fmt::print(stderr, "Left out {}, which is not a capture\n", printable(file.string()));
      } else if (is_export(file)) {
        fmt::print(stderr, "Left out {}, which is an export; name it to read it\n",
                   printable(file.string()));
      } else {
        files.push_back(file.string());
      }
    }
    if (files.size() == before) throw capture::Error(printable(path) + ": holds no captures");
  }
  return files;
}

void analyze(const AnalyzeOptions& options) {
  const capture::Options& reading = options.reading;
  if (reading.from_s && reading.to_s && *reading.from_s >= *reading.to_s) {
    throw CLI::ValidationError("--from", "must be before --to");
  }
  const std::vector<std::string> files = files_of(options.files);
  options.output.check(files);

  report::Document document;
  std::vector<std::string> names;
  for (const std::string& file : files) {
    std::vector<Run> runs = capture::read_capture(file, reading);
    if (!options.all_swap_chains) runs.resize(1);
    for (Run& run : runs) {
      if (options.refresh_hz) run.refresh_period_ns = period_of(*options.refresh_hz);
    }
    document.add(std::move(runs), file);
    names.push_back(file == "-" ? file_label(file)
                                : std::filesystem::path(file).filename().string());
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
                  "plain column of frame times. It may be compressed, a folder of captures, or - "
                  "for standard input")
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
