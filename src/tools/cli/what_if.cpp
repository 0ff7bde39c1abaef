#include "tools/cli/what_if.hpp"

#include <fmt/format.h>

#include "tools/report/comparison.hpp"
#include "tools/report/json.hpp"
#include "tools/sim/settings.hpp"
#include "tools/whatif/whatif.hpp"

namespace tactus::cli {
namespace {

using report::Json;

Json figures_json(const std::optional<whatif::Figures>& figures) {
  if (!figures) return nullptr;
  return {{"latency_ms", report::figure(figures->latency_ms)},
          {"displayed_fps", report::figure(figures->displayed_fps)},
          {"missed_vblanks_percent", report::figure(figures->missed_percent)}};
}

Json what_if_json(const whatif::WhatIf& result) {
  Json estimates = Json::array();
  for (const whatif::Estimate& estimate : result.estimates) {
    estimates.push_back({{"mode", estimate.mode}});
    estimates.back().update(figures_json(estimate.figures));
  }
  return {{"declined", report::text_or_null(result.declined)},
          {"model", report::text_or_null(result.model)},
          {"frames", result.frames},
          {"recorded", figures_json(result.recorded)},
          {"reproduced", figures_json(result.reproduced)},
          {"estimates", estimates},
          {"choice", report::text_or_null(result.choice)},
          {"reason", report::text_or_null(result.reason)},
          {"notes", result.notes}};
}

report::Table what_if_table(const whatif::WhatIf& result) {
  if (!result.recorded || !result.reproduced) return {};
  const bool vblanks = result.recorded->missed_percent.has_value();
  report::Table table = {{"", "Latency (ms)", "Displayed fps"}};
  if (vblanks) table[0].emplace_back("Missed vblanks (%)");
  const auto add_row = [&](const std::string& label, const whatif::Figures& figures) {
    table.push_back({label, report::format_figure(figures.latency_ms, 1),
                     report::format_figure(figures.displayed_fps, 1)});
    if (vblanks) table.back().push_back(report::format_figure(figures.missed_percent, 1));
  };
  add_row("As recorded", *result.recorded);
  add_row("As the model reproduces it", *result.reproduced);
  for (const whatif::Estimate& estimate : result.estimates)
    add_row("Simulated: " + estimate.mode, estimate.figures);
  return table;
}

}  // namespace

report::Section what_if_section(const report::Entry& entry) {
  const analysis::Refresh& refresh = entry.metrics.refresh;
  const whatif::WhatIf result =
      whatif::estimate(entry.run, refresh.kind, refresh.period_ms.value_or(0) * 1e6);
  report::Section section{.title = fmt::format("What if {} were paced differently?", entry.label),
                          .table = what_if_table(result),
                          .keys = {{"what_if", what_if_json(result)}}};
  if (!result.declined.empty()) {
    section.paragraphs = {"No estimate. " + result.declined};
    return section;
  }
  section.paragraphs = {
      result.choice == sim::name_of(sim::Mode::kUnpaced)
          ? result.reason
          : fmt::format("The best mode is {}. {}", result.choice, result.reason),
      fmt::format("The model, {}, replayed the work of {} frames. With the capture's own pacing it "
                  "gives {:.1f} ms of latency, where {:.1f} ms was recorded.",
                  result.model, result.frames, result.reproduced->latency_ms,
                  result.recorded->latency_ms)};
  section.paragraphs.emplace_back("The pacer's default mode is adaptive, and tactus run uses it.");
  section.paragraphs.insert(section.paragraphs.end(), result.notes.begin(), result.notes.end());
  return section;
}

}  // namespace tactus::cli
