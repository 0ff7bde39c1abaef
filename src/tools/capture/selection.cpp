#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <set>
#include <span>

#include "tools/capture/formats.hpp"
#include "tools/capture/sensors.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

/// Programs that draw beside a game, normalized.
const Names kDesktopPrograms = {"applicationframehost",
                                "brave",
                                "capframex",
                                "chrome",
                                "code",
                                "devenv",
                                "discord",
                                "epicgameslauncher",
                                "explorer",
                                "firefox",
                                "frameview",
                                "gamebar",
                                "msedge",
                                "msedgewebview2",
                                "nvidiaapp",
                                "nvidiaoverlay",
                                "nvidiashare",
                                "obs64",
                                "ocat",
                                "opera",
                                "presentmon",
                                "presentmonui",
                                "radeonsoftware",
                                "searchhost",
                                "shellexperiencehost",
                                "spotify",
                                "startmenuexperiencehost",
                                "steam",
                                "steamwebhelper",
                                "taskmgr",
                                "textinputhost",
                                "windowsterminal"};

/// Without ".exe", and with ASCII letters in lower case.
std::string program_key(std::string name) {
  for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  if (name.ends_with(".exe")) name.resize(name.size() - 4);
  return name;
}

/// The game draws the most frames, leaving aside the compositor, which can draw more. A browser or
/// a launcher is the game only if nothing else draws much.
double game_likeness(const Source& source) {
  const std::string name = normalized(program_key(source.run.name));
  const auto frames = static_cast<double>(source.run.frames.size());
  if (source.repeats_a_test) return 0;
  if (name == "dwm") return -1 / frames;
  return std::ranges::count(kDesktopPrograms, name) > 0 ? frames / 20 : frames;
}

void keep_process(Sources& sources, const std::string& process) {
  std::set<std::string> present;
  for (const Source& source : sources) {
    if (source.run.name.empty() && source.process_id.empty()) continue;
    present.insert(source.process_id.empty()
                       ? source.run.name
                       : fmt::format("{} ({})", source.run.name, source.process_id));
  }
  if (present.empty()) return;  // The format names no programs, so it holds only one.
  std::erase_if(sources, [&](const Source& source) {
    return source.process_id != process && program_key(source.run.name) != program_key(process);
  });
  if (sources.empty()) {
    throw Error(fmt::format("has no process \"{}\"; it has {}", printable(process),
                            fmt::join(present, ", ")));
  }
}

/// The time of the capture's first frame.
Ns beginning_of(const Sources& sources) {
  Ns first = kLongestCapture;
  for (const Source& source : sources) {
    const Ns time = source.run.frames.front().instant();
    if (known(time)) first = std::min(first, time);
  }
  return first == kLongestCapture ? kUnknown : first;
}

template <typename Value>
void keep_rows(std::vector<Value>& column, const std::vector<bool>& kept) {
  std::size_t size = 0;
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (kept[row]) column[size++] = column[row];
  }
  column.resize(size);
}

void trim(Sources& sources, Ns beginning, const Options& options) {
  const double from = options.from_s.value_or(0);
  const double to = options.to_s.value_or(std::numeric_limits<double>::infinity());
  double length = 0;
  for (Source& source : sources) {
    double seconds = 0;
    std::vector<bool> kept;
    for (const Frame& frame : source.run.frames) {
      if (known(frame.instant()))
        seconds = static_cast<double>(frame.instant() - beginning) / kSecond;
      length = std::max(length, seconds);
      kept.push_back(seconds >= from && seconds < to);
    }
    keep_rows(source.run.frames, kept);
    for (std::vector<float>& readings : source.run.telemetry.columns) keep_rows(readings, kept);
  }
  std::erase_if(sources, [](const Source& source) { return source.run.frames.empty(); });
  if (sources.empty()) {
    throw Error(fmt::format("has no frames between --from and --to; it lasts {:.1f} s", length));
  }
}

/// So that nobody takes the first run for the whole file.
void mention_other_runs(std::vector<Run>& runs) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> names;
  for (const Run& run : std::span(runs).subspan(1)) {
    if (std::ranges::count(names, run.name) == 0) names.push_back(run.name);
    if (names.size() > kNamed) {
      names.back() = "others";
      break;
    }
  }
  runs[0].notes.push_back(
      fmt::format("The file holds {} runs; the rest are of {}. See --process and --all.",
                  runs.size(), fmt::join(names, ", ")));
}

}  // namespace

std::vector<Run> select_runs(Sources sources, const Options& options) {
  std::erase_if(sources, [](const Source& source) { return source.run.frames.empty(); });
  if (sources.empty()) throw Error("holds no frame times");
  const Ns beginning = beginning_of(sources);
  const std::size_t total = sources.size();
  if (!options.process.empty()) keep_process(sources, options.process);
  if (options.from_s || options.to_s) trim(sources, beginning, options);
  std::ranges::stable_sort(sources, std::greater(), game_likeness);

  std::vector<Run> runs;
  for (Source& source : sources) {
    Run& run = runs.emplace_back(std::move(source.run));
    run.time_zero = beginning;
    run.repeats_a_test = source.repeats_a_test;
    drop_dead_sensors(run.telemetry);
    if (run.name.empty() && !source.process_id.empty()) run.name = "process " + source.process_id;
    if (total > 1 && !source.label.empty())
      run.notes.insert(run.notes.begin(), fmt::format("This is {}.", source.label));
  }
  // Passes of one test are all analysed, so nothing is left out.
  const auto is_pass = [&](const Run& run) {
    return run.repeats_a_test && run.name == runs[0].name;
  };
  if (runs.size() > 1 && !std::ranges::all_of(runs, is_pass)) mention_other_runs(runs);
  return runs;
}

}  // namespace tactus::capture
