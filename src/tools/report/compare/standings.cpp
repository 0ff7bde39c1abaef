#include "tools/report/compare/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "tools/report/compare/groups.hpp"
#include "tools/report/comparison.hpp"
#include "tools/report/json.hpp"
#include "tools/text/rounding.hpp"

namespace tactus::report {
namespace {

std::string title_of(const Measure& measure) {
  std::string title = measure.name;
  title[0] = static_cast<char>(std::toupper(title[0]));
  return *measure.unit == '\0' ? title : fmt::format("{} ({})", title, measure.unit);
}

std::string difference_text(const Difference& difference, Noise noise) {
  if (noise != Noise::kMeasured) return change_text(difference);
  const std::optional<double> percent = difference.percent(difference.margin);
  return fmt::format("{} ±{}", change_text(difference),
                     percent ? format_figure(percent, 1)
                             : format_figure(difference.margin, difference.measure->decimals));
}

Cell cell_for(const Measure& measure, RunList runs, const std::optional<Contrast>& contrast) {
  Cell cell;
  if (const std::optional<Sample> sample = sample_of(measure, runs)) {
    cell.mean = sample->mean();
    cell.margin = margin_of_mean(*sample);
  }
  cell.value_text = format_figure(cell.mean, measure.decimals);
  if (cell.margin) cell.value_text += " ±" + format_figure(cell.margin, measure.decimals);
  if (!contrast || !cell.mean) return cell;
  cell.difference_text = "not compared";
  if (const Difference* difference = contrast->by(measure)) {
    cell.difference = *difference;
    cell.difference_text = difference_text(*difference, contrast->noise);
  }
  return cell;
}

std::string method_of(const Document& document, const Standings& standings) {
  const auto any = [&](Noise noise) {
    return std::ranges::any_of(standings.contrasts, [&](const auto& contrast) {
      return contrast && contrast->noise == noise;
    });
  };
  std::vector<std::string> sentences;
  if (document.groups.size() < document.entries.size()) {
    sentences.emplace_back("Each mean has its 95% interval across runs.");
  }
  if (any(Noise::kMeasured)) {
    sentences.emplace_back(
        "A difference counts only if it is larger than its own margin, and large enough to "
        "notice.");
  }
  if (any(Noise::kAssumed)) {
    sentences.emplace_back(
        "With so few runs the noise is assumed, so only a large difference counts.");
    if (!document.entries[0].file.empty()) {
      sentences.emplace_back("Record each setting five times to find a small one.");
    }
  }
  return fmt::to_string(fmt::join(sentences, " "));
}

Json difference_json(const std::optional<Difference>& difference) {
  if (!difference) return nullptr;
  const double change = difference->value - difference->baseline;
  return {{"change", figure(change)},
          {"margin", figure(difference->margin)},
          {"percent", figure(difference->percent(change))},
          {"margin_percent", figure(difference->percent(difference->margin))},
          {"outcome", difference->outcome ? Json(name_of(*difference->outcome)) : Json()}};
}

}  // namespace

Standings::Standings(const Document& document) {
  const std::vector<Group>& groups = document.groups;
  for (const Group& group : groups) {
    contrasts.emplace_back();
    if (group.baseline) contrasts.back() = contrast(document, group, groups[*group.baseline]);
    const char* role = is_baseline(document, outcomes.size()) ? "baseline" : "not compared";
    outcomes.emplace_back(group.baseline ? name_of(contrasts.back()->outcome) : role);
  }
  if (document.entries.size() < 2) return;
  for (const Measure& measure : measures()) {
    StandingsRow row{&measure, title_of(measure)};
    for (std::size_t group = 0; group < groups.size(); ++group) {
      row.cells.push_back(cell_for(measure, runs_of(document, groups[group]), contrasts[group]));
    }
    const bool compared = groups.size() == 1 ? measure.compares(runs_of(document))
                                             : std::ranges::any_of(row.cells, [](const Cell& cell) {
                                                 return cell.difference.has_value();
                                               });
    // Where no run has a hitch, a row of zeros would say nothing.
    const bool telling =
        std::ranges::any_of(row.cells, [](const Cell& cell) { return cell.mean > 0; });
    if (compared && telling) rows.push_back(std::move(row));
  }
  method = method_of(document, *this);
}

std::string change_text(const Difference& difference) {
  const Measure& measure = *difference.measure;
  const double change = difference.value - difference.baseline;
  if (const auto percent = difference.percent(change)) {
    return fmt::format("{:+.1f}%", rounded(*percent, 1));
  }
  return fmt::format("{:+.{}f} {}", rounded(change, measure.decimals), measure.decimals,
                     measure.unit);
}

Table standings_table(const Document& document, const Standings& standings) {
  if (standings.rows.empty()) return {};
  const std::vector<Group>& groups = document.groups;
  Table table;
  const auto add_row = [&](const std::string& title, const auto& text_of) {
    table.push_back({title});
    for (std::size_t at = 0; at < groups.size(); ++at) table.back().emplace_back(text_of(at));
  };
  add_row("", [&](std::size_t at) { return groups[at].label; });
  if (groups.size() > 1) add_row("Verdict", [&](std::size_t at) { return standings.outcomes[at]; });
  if (std::ranges::count(groups, std::optional<std::size_t>(), &Group::baseline) > 1) {
    add_row("  against", [&](std::size_t at) {
      return groups[at].baseline ? groups[*groups[at].baseline].label : "";
    });
  }
  if (groups.size() < document.entries.size()) {
    add_row("Runs", [&](std::size_t at) { return std::to_string(groups[at].runs.size()); });
  }
  for (const StandingsRow& row : standings.rows) {
    add_row(row.title, [&](std::size_t at) { return row.cells[at].value_text; });
    if (groups.size() == 1) continue;
    add_row("  difference", [&](std::size_t at) {
      const Cell& cell = row.cells[at];
      const std::optional<Outcome> outcome =
          cell.difference ? cell.difference->outcome : std::nullopt;
      if (outcome != Outcome::kBetter && outcome != Outcome::kWorse) return cell.difference_text;
      return fmt::format("{} {}", name_of(*outcome), cell.difference_text);
    });
  }
  return table;
}

Json groups_json(const Document& document, const Standings& standings) {
  constexpr std::array kNoiseNames = {"none", "assumed", "measured"};
  Json json = Json::array();
  for (std::size_t at = 0; at < document.groups.size(); ++at) {
    const Group& group = document.groups[at];
    const std::optional<Contrast>& contrast = standings.contrasts[at];
    Json figures = Json::object();
    for (const Measure& measure : measures()) {
      const Cell cell = cell_for(measure, runs_of(document, group), contrast);
      figures[measure.key] = {{"mean", figure(cell.mean)},
                              {"margin", figure(cell.margin)},
                              {"difference", difference_json(cell.difference)}};
    }
    json.push_back(
        {{"label", group.label},
         {"runs", group.runs},
         {"baseline", group.baseline ? Json(document.groups[*group.baseline].label) : Json()},
         {"outcome", contrast ? Json(name_of(contrast->outcome)) : Json()},
         {"noise",
          contrast ? Json(kNoiseNames[static_cast<std::size_t>(contrast->noise)]) : Json()},
         {"figures", figures}});
  }
  return json;
}

}  // namespace tactus::report
