#include "tools/sim/scenario/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "tools/capture/capture.hpp"
#include "tools/capture/text.hpp"

namespace tactus::sim {
namespace {

constexpr ShippedScenario kShipped[] = {
#include "shipped_scenarios.inc"
};

void refuse_if_capture(const std::filesystem::path& path) {
  if (!is_regular_file(path) || !capture::is_capture(path)) return;
  throw ScenarioError(fmt::format("{} is a capture, which goes after --workload", path.string()));
}

Scenario read_scenario(const std::filesystem::path& path) try {
  auto file = capture::open_file(path);
  return parse_scenario(capture::Text(file).all(1), path.string());
} catch (const ScenarioError&) {
  refuse_if_capture(path);
  throw;
} catch (const capture::Error& error) {
  if (dynamic_cast<const capture::Unreadable*>(&error) == nullptr) refuse_if_capture(path);
  throw ScenarioError(fmt::format("{}: {}", path.string(), error.what()));
}

std::vector<Work> work_in(const Run& run, const WorkloadSettings& workload,
                          std::vector<std::string>& notes) {
  std::vector<Work> work = work_of(run);
  if (work.empty()) {
    throw ScenarioError(fmt::format(
        "{} holds no CPU or GPU work times, so it cannot be a workload; PresentMon 2.x, Unreal's "
        "CSV profiler and Tactus's recordings do",
        workload.capture.string()));
  }

  notes.insert(notes.end(), run.notes.begin(), run.notes.end());
  if (std::ranges::none_of(work, [](const Work& one) { return one[TACTUS_STAGE_GPU] > 0; })) {
    notes.emplace_back("The capture holds no GPU times, so the GPU is replayed as idle.");
  }
  if (!run.generation_evidence.empty()) {
    notes.emplace_back(
        "A frame generator hides the capture's CPU times, so the CPU is replayed as idle.");
  } else if (run.cpu_time_includes_waits) {
    notes.emplace_back(
        "The capture's CPU times include any waiting outside the present call, so the game's real "
        "work may be less.");
  }
  return work;
}

}  // namespace

std::span<const ShippedScenario> shipped_scenarios() {
  return kShipped;
}

std::string_view shipped_text(std::string_view name) {
  std::vector<std::string_view> names;
  for (const ShippedScenario& scenario : kShipped) {
    if (scenario.name == name || fmt::format("{}.toml", scenario.name) == name) {
      return scenario.text;
    }
    names.push_back(scenario.name);
  }
  throw ScenarioError(fmt::format("no scenario {:?}; name a TOML file, or one of {}", name,
                                  fmt::join(names, ", ")));
}

Scenario load_scenario(const std::string& file_or_name) {
  const std::filesystem::path file = file_or_name;
  if (!std::filesystem::exists(file) || std::filesystem::is_directory(file)) {
    return parse_scenario(shipped_text(file_or_name), file_or_name);
  }
  Scenario scenario = read_scenario(file);
  const auto anchor = [&](Settings& settings) {
    std::filesystem::path& capture = settings.workload.capture;
    if (!capture.empty()) capture = file.parent_path() / capture;
  };
  anchor(scenario.base);
  std::ranges::for_each(scenario.variations, anchor);
  return scenario;
}

std::vector<std::string> load_captures(std::span<Settings> runs,
                                       const std::function<void(const Run&)>& inspect) {
  std::vector<std::string> notes;
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const std::vector<Work>>> loaded;
  for (Settings& settings : runs) {
    WorkloadSettings& workload = settings.workload;
    if (workload.capture.empty()) continue;
    auto& work = loaded[{workload.capture.string(), workload.process}];
    if (!work) {
      const Run run =
          std::move(capture::read_capture(workload.capture, {workload.process}).front());
      work = std::make_shared<const std::vector<Work>>(work_in(run, workload, notes));
      if (inspect) inspect(run);
    }
    workload.captured = work;
  }
  return notes;
}

}  // namespace tactus::sim
