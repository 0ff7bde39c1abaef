#include "tools/sim/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "adapters/model/swap_chain.hpp"
#include "tools/sim/scenario/table.hpp"

namespace tactus::sim {
namespace {

constexpr int kFormatVersion = 1;
constexpr std::size_t kMaxRuns = 64;
/// The parser recurses once for each part of a dotted key, and has no limit of its own.
constexpr std::ptrdiff_t kMaxDots = 8000;
constexpr std::array<std::string_view, TACTUS_STAGE_COUNT> kStageNames = {"game", "render",
                                                                          "submit", "gpu"};
constexpr std::array<std::string_view, TACTUS_STAGE_COUNT> kStageKeys = {"game_ms", "render_ms",
                                                                         "submit_ms", "gpu_ms"};

void read_engine(Table& table, EngineSettings& engine) {
  if (const auto kind = table.choice("kind", kEngineNames)) engine.kind = EngineKind(*kind);
  table.read("overlap", engine.overlap, 0, 0.9);
  if (table.read("max_fps", engine.max_fps, 0, 100'000) && engine.max_fps > 0 &&
      engine.max_fps < 1) {
    table.fail("max_fps", "must be 1 or more, or 0 for no cap");
  }
  table.read("generated_frames", engine.generated_frames, 0, TACTUS_MAX_GENERATED_FRAMES);
  table.read("swap_interval", engine.swap_interval, 1, 16);
  table.read("sync_slack_ms", engine.sync_slack_ms, 0, 1000);

  const bool unreal = engine.kind == EngineKind::kUnreal;
  if (table.read("frames_in_flight", engine.frames_in_flight, 1,
                 static_cast<int>(model::SwapChain::kMaxFramesInFlight)) &&
      unreal) {
    table.fail("frames_in_flight", R"(needs the kind "two-stage" or "three-stage")");
  }
  const auto unreal_only = [&](std::string_view key, auto& target, auto... range) {
    if (table.read(key, target, range...) && !unreal) table.fail(key, R"(needs the kind "unreal")");
  };
  unreal_only("buffers", engine.buffers, 2, 4);
  unreal_only("occlusion_queries", engine.occlusion_queries);
  unreal_only("one_frame_thread_lag", engine.one_frame_thread_lag);
}

void read_display(Table& table, DisplaySettings& display) {
  if (const auto kind = table.choice("kind", kDisplayNames)) {
    display.kind = static_cast<tactus_display_kind>(TACTUS_DISPLAY_FIXED + *kind);
  }
  table.read("refresh_hz", display.refresh_hz, 1, 1000);
  table.read("latch_ms", display.latch_ms, 0, 1000);
  table.read("hold_refreshes", display.hold_refreshes, 2, 1000);
  table.read("compositor", display.compositor);
  table.read("waits_for_late_frames", display.waits_for_late_frames);
}

void read_pacer(Table& table, PacerSettings& pacer) {
  table.read("target_slack_ms", pacer.target_slack_ms, 0, 1000);
  table.read("resilience", pacer.resilience, 0, 1);
  table.read("detect_display", pacer.detect_display);
  table.read("even_rate", pacer.even_rate);
}

void read_hitch_rules(Table& table, tactus_hitch_rules& rules) {
  double ms = 0;
  if (table.read("absorb_below_ms", ms, 0, 10'000)) rules.absorb_below_ns = from_ms(ms);
  if (table.read("pass_through_from_ms", ms, 0, 10'000)) rules.pass_through_from_ns = from_ms(ms);
  table.read("max_catch_up", rules.max_catch_up, 0.001, 0.5);
  if (rules.absorb_below_ns > rules.pass_through_from_ns) {
    table.fail("absorb_below_ms", fmt::format("must not exceed pass_through_from_ms, which is {}",
                                              to_ms(rules.pass_through_from_ns)));
  }
}

void read_costs(Table& table, Step& costs) {
  for (std::size_t stage = 0; stage < kStageKeys.size(); ++stage) {
    table.read(kStageKeys[stage], costs.stage_ms[stage], 0, kMaxStageMs);
  }
  table.read("cpu_scale", costs.cpu_scale, 0, 100);
  table.read("gpu_scale", costs.gpu_scale, 0, 100);
}

void read_workload(Table& table, WorkloadSettings& workload) {
  read_costs(table, workload.costs);
  table.read("noise", workload.noise, 0, 1);
  table.read("seed", workload.seed, 0, std::numeric_limits<int>::max());
  if (std::string path; table.read("capture", path)) workload.capture = path;
  table.read("process", workload.process);
  table.read("fit", workload.fit);

  for (Table& item : table.tables("hitch")) {
    Hitch& hitch = workload.hitches.emplace_back();
    const bool has_frame = item.read("frame", hitch.frame, 0, kMaxFrames);
    const bool has_ms = item.read("ms", hitch.ms, 0, kMaxStageMs);
    if (const auto stage = item.choice("stage", kStageNames)) hitch.stage = tactus_stage(*stage);
    item.read("every", hitch.every, 0, kMaxFrames);
    item.finish();
    if (!has_frame || !has_ms) item.fail(has_frame ? "ms" : "frame", "is missing");
  }
  for (Table& item : table.tables("step")) {
    Step& step = workload.steps.emplace_back();
    const bool has_frame = item.read("frame", step.frame, 0, kMaxFrames);
    read_costs(item, step);
    item.finish();
    if (!has_frame) item.fail("frame", "is missing");
  }
}

/// The keys that the top level, a variation and a flag all take.
void read_settings(Table& table, Settings& settings) {
  const bool has_frames = table.read("frames", settings.frames, 1, kMaxFrames);
  const bool has_seconds = table.read("seconds", settings.seconds, 0.01, 86'400);
  if (has_frames && has_seconds) table.fail("seconds", "cannot be given as well as frames");
  if (has_frames) settings.seconds = 0;
  if (has_seconds) settings.frames = 0;
  table.read("warm_up", settings.warm_up, 0, 100'000);
  if (const auto delta = table.choice("delta", kDeltaNames)) settings.delta = Delta(*delta);

  const auto section = [&](std::string_view key, auto read, auto& target) {
    if (std::optional<Table> inner = table.table(key)) {
      read(*inner, target);
      inner->finish();
    }
  };
  section("engine", read_engine, settings.engine);
  section("display", read_display, settings.display);
  section("pacer", read_pacer, settings.pacer);
  section("hitch_rules", read_hitch_rules, settings.hitch_rules);
  section("workload", read_workload, settings.workload);
}

toml::table parse_toml(std::string_view text, const std::string& name, bool lines) {
  if (text.size() > kMaxScenarioBytes || std::ranges::count(text, '.') > kMaxDots) {
    throw ScenarioError(
        fmt::format("{}: too large for a scenario, which has at most {} KiB and {} "
                    "dots",
                    name, kMaxScenarioBytes / 1024, kMaxDots));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string line = lines ? fmt::format(", line {}", error.source().begin.line) : "";
    throw ScenarioError(fmt::format("{}{}: not valid TOML. {}", name, line, error.description()));
  }
}

}  // namespace

Scenario parse_scenario(std::string_view text, const std::string& name) {
  const toml::table document = parse_toml(text, name, true);
  if (document.empty()) throw ScenarioError(fmt::format("{}: the scenario has no settings", name));
  Table table(document, name, true);
  Scenario scenario;

  int version = kFormatVersion;
  table.read("version", version, 1, std::numeric_limits<int>::max());
  if (version > kFormatVersion) table.fail("version", "is from a later release of Tactus");
  table.read("description", scenario.description);
  for (const int mode : table.choices("modes", kModeNames)) scenario.modes.push_back(Mode(mode));
  read_settings(table, scenario.base);

  std::vector<Table> variations = table.tables("run");
  table.finish();
  if (variations.size() > kMaxRuns || scenario.modes.size() > kMaxRuns) {
    table.fail(variations.size() > kMaxRuns ? "run" : "modes",
               fmt::format("may list at most {} runs", kMaxRuns));
  }
  if (!variations.empty() && !scenario.modes.empty()) {
    table.fail("modes", "cannot be given as well as [[run]]; give each run a mode");
  }
  for (Table& item : variations) {
    Settings& settings = scenario.variations.emplace_back(scenario.base);
    item.read("name", settings.name);
    if (const auto mode = item.choice("mode", kModeNames)) settings.mode = Mode(*mode);
    read_settings(item, settings);
    item.finish();
  }
  return scenario;
}

void Scenario::set(std::string_view assignment, const std::string& flag) {
  const toml::table document = parse_toml(assignment, flag, false);
  const auto apply = [&](Settings& settings) {
    Table table(document, flag, false);
    read_settings(table, settings);
    table.finish();
  };
  apply(base);
  std::ranges::for_each(variations, apply);
}

void Scenario::set(const WorkloadSettings& workload) {
  base.workload = workload;
  for (Settings& settings : variations) settings.workload = workload;
}

std::vector<Settings> Scenario::runs() const {
  const bool compares_all = modes.empty() && variations.empty();
  std::vector<Settings> all = variations;
  for (const Mode mode : compares_all ? modes_for(base.display) : modes) {
    all.emplace_back(base).mode = mode;
  }
  return all;
}

}  // namespace tactus::sim
