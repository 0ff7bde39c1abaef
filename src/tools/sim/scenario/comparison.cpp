#include "tools/sim/scenario/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <stdexcept>

#include "tools/analysis/background.hpp"
#include "tools/analysis/statistics.hpp"
#include "tools/report/comparison.hpp"
#include "tools/sim/choice.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::sim {
namespace {

constexpr std::size_t kTearBands = 4;
constexpr std::size_t kMostTearsListed = 10'000;

using DeltaErrors = std::array<std::optional<double>, kDeltaNames.size()>;

/// Adds a simulation to the document, and returns the mean animation error of each kind of delta.
DeltaErrors add_measured(report::Document& document, Simulation simulation, Delta own) {
  report::Entry& entry = document.add(std::move(simulation.run));
  DeltaErrors errors;
  for (std::size_t kind = 0; kind < errors.size(); ++kind) {
    if (Delta(kind) == own) {
      errors[kind] = analysis::mean_size(entry.series.animation_error);
    } else if (const std::vector<Ns> deltas = simulation.deltas.of(Delta(kind)); !deltas.empty()) {
      set_deltas(entry.run, deltas);
      errors[kind] = analysis::mean_size(analysis::derive_series(entry.run).animation_error);
    }
  }
  set_deltas(entry.run, simulation.deltas.of(own));
  return errors;
}

report::Section tear_section(const Run& run) {
  std::array<std::size_t, kTearBands> counts{};
  report::Json positions = report::Json::array();
  for (const Scanout& tear : run.scanouts) {
    ++counts[std::min(kTearBands - 1, static_cast<std::size_t>(tear.position * kTearBands))];
    if (positions.size() < kMostTearsListed) {
      positions.push_back(std::round(tear.position * 1e4) / 1e4);
    }
  }
  return {.title = "Tears",
          .paragraphs = {fmt::format("{} tears; in each quarter of the screen from the top, {}.",
                                     run.scanouts.size(), fmt::join(counts, ", "))},
          .keys = {{"tears", {{"count", run.scanouts.size()}, {"positions", positions}}}}};
}

report::Section repeat_section(const Run& run) {
  report::Section section{.keys = {{"repeated_frames", run.scanouts.size()}}};
  if (!run.scanouts.empty()) {
    section.title = "Repeated frames";
    section.paragraphs = {fmt::format(
        "Scanouts of a frame that outstayed the display's hold limit: {}.", run.scanouts.size())};
  }
  return section;
}

}  // namespace

void add_simulations(report::Document& document, std::span<const Settings> runs, bool with_waits) {
  std::int64_t frames = 0;
  for (const Settings& settings : runs) frames += planned_frames(settings);
  if (frames > kMaxFrames) {
    throw std::invalid_argument(fmt::format(
        "these {} runs have {} frames in all, and the limit is {}; choose fewer frames or modes",
        runs.size(), frames, kMaxFrames));
  }

  std::deque<std::future<Simulation>> simulations;
  for (const Settings& settings : runs) {
    simulations.push_back(analysis::in_background(
        planned_frames(settings),
        [&settings, with_waits] { return simulate(settings, with_waits); }));
  }

  report::Table table = {{""}};
  for (const std::string_view name : kDeltaNames) table.push_back({std::string(name)});
  table.push_back({"in use"});
  for (const Settings& settings : runs) {
    const Delta own = settings.delta_in_use();
    const DeltaErrors errors = add_measured(document, simulations.front().get(), own);
    simulations.pop_front();
    report::Entry& entry = document.entries.back();

    report::Json keys = {{"mode", name_of(settings.mode)},
                         {"delta", kDeltaNames[static_cast<std::size_t>(own)]}};
    table.front().push_back(entry.label);
    table.back().push_back(keys["delta"]);
    for (std::size_t kind = 0; kind < errors.size(); ++kind) {
      keys["animation_error_by_delta_ms"][kDeltaNames[kind]] =
          errors[kind] ? report::Json(*errors[kind]) : report::Json();
      table[kind + 1].push_back(errors[kind] ? report::format_figure(errors[kind], 2) : "-");
    }
    entry.sections.push_back({.keys = keys});
    if (settings.display.kind == TACTUS_DISPLAY_VARIABLE) {
      entry.sections.push_back(repeat_section(entry.run));
    } else if (!entry.run.scanouts.empty()) {
      entry.sections.push_back(tear_section(entry.run));
    }
  }
  document.sections.push_back({"Mean animation error by kind of delta time (ms)", {}, table});
}

void add_choice(report::Document& document, const DisplaySettings& display) {
  std::vector<Outcome> outcomes;
  for (const report::Entry& entry : document.entries) {
    const analysis::Metrics& metrics = entry.metrics;
    if (!metrics.latency_ms || !metrics.displayed_fps) continue;
    outcomes.push_back({entry.label, metrics.latency_ms->mean, *metrics.displayed_fps});
  }
  if (outcomes.size() < 2) return;
  const Choice choice = choose(outcomes, display);
  document.choice = {fmt::format("Choose {}", choice.name), choice.reason};
  document.sections.push_back(
      {.keys = {{"choice", {{"name", choice.name}, {"reason", choice.reason}}}}});
}

}  // namespace tactus::sim
