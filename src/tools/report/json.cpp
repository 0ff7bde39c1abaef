#include "tools/report/json.hpp"

#include <algorithm>
#include <cmath>

#include "tools/report/compare/standings.hpp"
#include "tools/report/names.hpp"
#include "tools/report/verdict.hpp"

namespace tactus::report {
namespace {

using analysis::Hitch;
using analysis::Lows;
using analysis::Summary;

constexpr std::size_t kMostListed = 1000;  // Hitches, or frames of one finding.

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// Every key is there even when nothing is known, so that scripts and budgets can rely on it.
template <typename T>
Json figures(const std::optional<T>& from,
             std::initializer_list<std::pair<const char*, double T::*>> members) {
  Json json;
  for (const auto& [key, member] : members) json[key] = from ? figure(*from.*member) : Json();
  return json;
}

Json summary_json(const std::optional<Summary>& summary) {
  return figures(summary, {{"mean", &Summary::mean},
                           {"stddev", &Summary::deviation},
                           {"min", &Summary::min},
                           {"p50", &Summary::p50},
                           {"p90", &Summary::p90},
                           {"p95", &Summary::p95},
                           {"p99", &Summary::p99},
                           {"p999", &Summary::p999},
                           {"max", &Summary::max}});
}

Json sourced_json(const std::optional<Summary>& summary, const std::string& source) {
  Json json = summary_json(summary);
  json["source"] = summary ? text_or_null(source) : Json();
  return json;
}

Json lows_json(const std::optional<Lows>& lows) {
  return figures(lows, {{"percentile", &Lows::percentile},
                        {"worst_mean", &Lows::worst_mean},
                        {"time_weighted", &Lows::time_weighted}});
}

/// All of a short list, and an even sample of a long one.
Json evenly_spread(const std::vector<std::uint32_t>& frames) {
  const std::size_t count = std::min(frames.size(), kMostListed);
  Json json = Json::array();
  for (std::size_t index = 0; index < count; ++index) {
    json.push_back(frames[index * frames.size() / count]);
  }
  return json;
}

Json limit_json(const analysis::RateLimit& limit) {
  const bool known = limit.cause != analysis::Limit::kUnknown;
  return {{"cause", known ? Json(name_of(limit.cause)) : Json()},
          {"cap_fps", figure(limit.cap_fps)},
          {"reason", text_or_null(limit.reason)}};
}

Json hitch_json(const Hitch& hitch, const analysis::Series& series) {
  return {{"frame", hitch.frame},
          {"time_s", figure(series.time_s[hitch.frame])},
          {"frames", {hitch.first, hitch.last}},
          {"length_ms", figure(hitch.length_ms)},
          {"usual_ms", figure(hitch.usual_ms)},
          {"stage", text_or_null(hitch.stage)},
          {"seen", or_null(hitch.seen())},
          {"dropped_frames", or_null(hitch.dropped_frames)},
          {"frozen_ms", figure(hitch.frozen_ms)},
          {"recovery_ms", figure(hitch.recovery_ms)},
          {"refill_frames", hitch.refill_frames}};
}

Json hitches_json(const Entry& entry) {
  Json json;
  for (const char* key : {"count", "seen", "absorbed", "longest_ms", "list"}) json[key] = nullptr;
  if (!entry.metrics.hitches) return json;

  const std::vector<Hitch>& hitches = *entry.metrics.hitches;
  json["count"] = hitches.size();
  if (entry.metrics.display_interval_ms) {
    json["seen"] = std::ranges::count(hitches, std::optional(true), &Hitch::seen);
    json["absorbed"] = std::ranges::count(hitches, std::optional(false), &Hitch::seen);
  }
  std::vector<Hitch> listed = analysis::longest(hitches, kMostListed);
  json["longest_ms"] = figure(listed.empty() ? 0 : listed.front().length_ms);
  std::ranges::sort(listed, {}, &Hitch::frame);
  json["list"] = Json::array();
  for (const Hitch& hitch : listed) json["list"].push_back(hitch_json(hitch, entry.series));
  return json;
}

}  // namespace

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json figure(std::optional<double> value) {
  return value && std::isfinite(*value) ? Json(std::round(*value * 1e5) / 1e5) : Json();
}

Json to_json(const analysis::Finding& finding) {
  Json evidence = Json::object();
  for (const auto& [key, value] : finding.evidence) evidence[key] = figure(value);
  return {{"id", finding.id},
          {"severity", name_of(finding.severity)},
          {"frames", finding.frames},
          {"worst_frame", or_null(finding.worst_frame)},
          {"faulty_frame_count", finding.faulty_frames.size()},
          {"faulty_frames", evenly_spread(finding.faulty_frames)},
          {"title", finding.title},
          {"summary", finding.summary},
          {"remedy", finding.remedy},
          {"evidence", evidence}};
}

Json to_json(const Entry& entry) {
  const analysis::Metrics& metrics = entry.metrics;
  const analysis::Refresh& refresh = metrics.refresh;
  Json json = {
      {"name", entry.run.name},
      {"label", entry.label},
      {"file", text_or_null(entry.file)},
      {"origin", text_or_null(entry.run.origin)},
      {"frames", metrics.frames},
      {"generated_frames", metrics.generated_frames},
      {"skipped_rows", entry.run.skipped_rows},
      {"duration_s", figure(metrics.duration_s)},
      {"presented_fps", figure(metrics.presented_fps)},
      {"displayed_fps", figure(metrics.displayed_fps)},
      {"with_generated_fps", figure(metrics.with_generated_fps)},
      {"limit", limit_json(metrics.limit)},
      {"display", refresh.kind == TACTUS_DISPLAY_AUTO ? Json() : Json(name_of(refresh.kind))},
      {"refresh_hz", refresh.period_ms ? figure(1e3 / *refresh.period_ms) : Json()},
      {"refresh_source", text_or_null(refresh.source)},
      {"vblanks", or_null(metrics.vblanks)},
      {"missed_vblanks", or_null(metrics.missed_vblanks)},
      {"discarded_frames", or_null(metrics.discarded_frames)},
      {"latency_ms", sourced_json(metrics.latency_ms, entry.run.latency_source)},
      {"mean_start_to_ready_ms", figure(metrics.mean_start_to_ready_ms)},
      {"animation_error_ms", sourced_json(metrics.animation_error_ms, entry.run.delta_source)},
      {"frame_time_ms", summary_json(metrics.frame_time_ms)},
      {"display_interval_ms", summary_json(metrics.display_interval_ms)},
      {"low_1pct_fps", lows_json(metrics.low_1pct_fps)},
      {"low_01pct_fps", lows_json(metrics.low_01pct_fps)}};
  for (std::size_t stage = 0; stage < kStageKeys.size(); ++stage) {
    json["mean_work_ms"][kStageKeys[stage]] = figure(metrics.mean_work_ms[stage]);
  }
  for (std::size_t sensor = 0; sensor < kSensorCount; ++sensor) {
    json["telemetry"][kSensorNames[sensor].key] = summary_json(metrics.telemetry[sensor]);
  }
  json["hitches"] = hitches_json(entry);
  json["faults"] = std::ranges::count_if(entry.findings, &analysis::Finding::fault);
  if (!entry.diagnosed()) json["faults"] = nullptr;
  json["findings"] = Json::array();
  for (const auto& finding : entry.findings) json["findings"].push_back(to_json(finding));
  json["unchecked"] = entry.unchecked;
  json["notes"] = entry.run.notes;
  for (const Section& section : entry.sections) json.update(section.keys);
  return json;
}

Json to_json(const Document& document) {
  Json json = {{"schema_version", 1},
               {"verdict", to_json(verdict_on(document))},
               {"groups", groups_json(document, Standings(document))},
               {"runs", Json::array()},
               {"cautions", document.cautions()}};
  for (const Entry& entry : document.entries) json["runs"].push_back(to_json(entry));
  for (const Section& section : document.sections) json.update(section.keys);
  return json;
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tactus::report
