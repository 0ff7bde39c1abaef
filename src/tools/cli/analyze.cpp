#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "tools/capture/capture.hpp"
#include "tools/cli/between.hpp"
#include "tools/cli/capture_files.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/verbs.hpp"
#include "tools/cli/what_if.hpp"
#include "tools/report/compare/file_names.hpp"
#include "tools/report/compare/groups.hpp"
#include "tools/report/output_file.hpp"
#include "tools/text/printable.hpp"

namespace tactus::cli {
namespace {

const std::map<std::string, report::GroupBy> kGroupings = {{"name", report::GroupBy::kName},
                                                           {"folder", report::GroupBy::kFolder},
                                                           {"file", report::GroupBy::kFile}};

struct AnalyzeOptions {
  std::vector<std::string> files;
  capture::Options reading;
  bool all_swap_chains = false;
  std::optional<double> refresh_hz;
  std::string group_by = "name";
  Output output;
};

/// What a baseline is usually called, for when one folder holds every setting.
constexpr std::array kBaselineNames = {"baseline", "base",    "before", "old",
                                       "stock",    "default", "native", "off"};

/// A baseline that is a file or a folder need not be named twice.
std::vector<std::string> files_to_read(const AnalyzeOptions& options) {
  namespace fs = std::filesystem;
  std::vector<std::string> files = capture_files(options.files);
  const std::string& baseline = options.output.baseline();
  if (std::error_code absent; !fs::exists(baseline, absent)) return files;
  std::vector<std::string> more = capture_files({baseline});
  std::erase_if(more, [&](const std::string& one) {
    return std::ranges::any_of(
        files, [&](const std::string& other) { return report::same_file(one, other); });
  });
  files.insert(files.begin(), more.begin(), more.end());
  return files;
}

/// The game's swap chain, and the other passes of a file that repeats a test.
void keep_the_game(std::vector<Run>& runs) {
  const auto is_another = [&](const Run& run) {
    return !run.repeats_a_test || run.name != runs[0].name;
  };
  runs.erase(std::remove_if(runs.begin() + 1, runs.end(), is_another), runs.end());
}

void group(report::Document& document, const AnalyzeOptions& options) {
  const std::string& baseline = options.output.baseline();
  report::Grouping grouping{kGroupings.at(options.group_by), options.files};
  grouping.folders.push_back(baseline);
  std::erase_if(grouping.folders, std::not_fn(is_folder));
  report::group_runs(document, grouping);
  if (baseline.empty() || document.groups.size() > 1) return;
  // Whoever names one of the files as the baseline does not take them for repeats.
  grouping.by = report::GroupBy::kFile;
  if (std::error_code absent; std::filesystem::is_regular_file(baseline, absent)) {
    report::group_runs(document, grouping);
  }
}

void choose_baseline(report::Document& document, const std::vector<std::string>& paths) {
  if (paths.size() > 1) {
    if (is_folder(paths[0])) report::set_baseline(document, paths[0]);
    return;
  }
  for (const std::string name : kBaselineNames) {
    const auto is_so_named = [&](const report::Group& group) {
      return (group.label + '/').starts_with(name + '/');
    };
    if (std::ranges::any_of(document.groups, is_so_named) && report::set_baseline(document, name))
      return;
  }
}

std::string title_of(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    const std::filesystem::path full = report::full_path(path);
    names.push_back(path == "-" ? file_label(path) : full.filename().string());
  }
  const bool alike = std::set(names.begin(), names.end()).size() < names.size();
  return fmt::to_string(fmt::join(alike ? paths : names, ", "));
}

void analyze(const AnalyzeOptions& options) {
  const capture::Options& reading = options.reading;
  if (reading.from_s && reading.to_s && *reading.from_s >= *reading.to_s) {
    throw CLI::ValidationError("--from", "must be before --to");
  }
  const std::vector<std::string> files = files_to_read(options);
  options.output.check(files);

  report::Document document;
  for (const std::string& file : files) {
    std::vector<Run> runs = capture::read_capture(file, reading);
    if (!options.all_swap_chains) keep_the_game(runs);
    for (Run& run : runs) {
      if (options.refresh_hz) run.refresh_period_ns = period_of(*options.refresh_hz);
      document.entries.emplace_back(std::move(run), file);
    }
  }
  document.title = title_of(options.files);
  group(document, options);
  choose_baseline(document, options.files);
  for (report::Entry& entry : document.entries) entry.sections.push_back(what_if_section(entry));
  options.output.emit(std::move(document));
}

}  // namespace

void add_analyze(CLI::App& app) {
  const auto options = std::make_shared<AnalyzeOptions>();
  CLI::App& verb = *app.add_subcommand("analyze", "Measure, diagnose and compare captures");
  verb.add_option("CAPTURE", options->files,
                  "From PresentMon, CapFrameX, FrameView, OCAT, MangoHud, Afterburner, the NVIDIA "
                  "App, Android, Unreal or Tactus, or a plain column of frame times. It may be "
                  "compressed, a folder of captures, or - for standard input")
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
  verb.add_option("--group-by", options->group_by,
                  "What makes runs repeats of one setting; their names and folders by default")
      ->check(CLI::IsMember(kGroupings));
  options->output.add_options(verb);
  verb.footer("Example: tactus analyze before.csv after.csv --html report.html");
  verb.callback([options] { analyze(*options); });
}

}  // namespace tactus::cli
