#include <fmt/format.h>

#include <map>

#include "tools/analysis/made_up_game.hpp"

namespace tactus::test {
namespace {

std::string ms_or_na(bool is_known, double ms) {
  return is_known ? fmt::format("{:.4f}", ms) : "NA";
}

/// What the tools derive from a present and the one before it.
struct MadeUpRow {
  MadeUpRow(const MadeUpImage& before, const MadeUpImage& own)
      : image(own),
        start(before.returned),
        since_present(own.present - before.present),
        in_present(own.returned - own.present),
        until_displayed(own.flip > 0 ? own.flip - own.present : 0) {}

  const MadeUpImage& image;
  double start;
  double since_present;
  double in_present;
  double until_displayed;
};

int sync_interval_of(const MadeUpGame& game) {
  return game.screen == Screen::kVsync && game.images == 1 ? 1 : 0;
}

int allows_tearing_in(const MadeUpGame& game) {
  // A driver forces vsync on a generator, and variable refresh needs the flag.
  return game.screen != Screen::kComposed && sync_interval_of(game) == 0 ? 1 : 0;
}

std::string header_of(Tool tool) {
  const std::string chain =
      "Application,ProcessID,SwapChainAddress,SyncInterval,AllowsTearing,PresentMode,";
  switch (tool) {
    case Tool::kPresentMon1:
      return chain +
             "Dropped,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsUntilRenderComplete,"
             "MsUntilDisplayed";
    case Tool::kFrameView:
      return chain +
             "Dropped,TimeInSeconds,MsBetweenPresents,MsInPresentAPI,MsRenderPresentLatency,"
             "MsUntilDisplayed,MsPCLatency,GPU0Util(%),Resolution";
    case Tool::kPresentMon2:
      return chain +
             "CPUStartTime,FrameTime,CPUBusy,CPUWait,GPULatency,GPUBusy,GPUWait,DisplayLatency";
    case Tool::kPresentMon23:
      return chain +
             "TimeInMs,MsBetweenPresents,MsInPresentAPI,MsRenderPresentLatency,MsUntilDisplayed,"
             "MsPCLatency,MsBetweenAppStart,MsCPUBusy,MsCPUWait,MsGPUBusy";
    default:
      return "os,cpu,gpu,ram,kernel,driver\nLinux,CPU,GPU,1,6,Mesa\nfps,frametime,cpu_load,gpu_"
             "load,elapsed";
  }
}

std::string line_of(const MadeUpGame& game, const MadeUpRow& row, Tool tool) {
  const MadeUpImage& image = row.image;
  if (tool == Tool::kMangoHud) {
    return fmt::format("{:.4f},{:.4f},30,{},{:.0f}", 1e3 / row.since_present, row.since_present,
                       image.gpu_load, image.present * 1e6);
  }
  const bool shown = image.flip > 0;
  const std::string chain = fmt::format(
      "game.exe,1,0x1,{},{},{},", sync_interval_of(game), allows_tearing_in(game),
      game.screen == Screen::kComposed ? "Composed: Flip" : "Hardware: Independent Flip");
  const std::string pc_latency =
      ms_or_na(game.has_markers && shown, image.flip - image.simulated + 3);
  if (tool == Tool::kPresentMon2) {
    return chain +
           fmt::format(
               "{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{:.4f},{}", row.start,
               image.returned - row.start, image.present - row.start, row.in_present,
               std::max(0.0, image.gpu_begin - row.start), image.gpu_busy,
               std::max(0.0, image.ready - std::max(image.gpu_begin, row.start) - image.gpu_busy),
               ms_or_na(shown, image.flip - row.start));
  }
  if (tool == Tool::kPresentMon23) {
    return chain +
           fmt::format("{0:.4f},{1:.4f},{2:.4f},{3:.4f},{4},{5},{6:.4f},{7:.4f},{2:.4f},{8:.4f}",
                       image.present, row.since_present, row.in_present,
                       image.ready - image.present, ms_or_na(shown, row.until_displayed),
                       pc_latency, image.returned - row.start, image.present - row.start,
                       image.gpu_busy);
  }
  const std::string times = fmt::format("{:d},{:.6f},{:.4f},{:.4f},{:.4f},{:.4f}", !shown,
                                        image.present / 1e3, row.since_present, row.in_present,
                                        image.ready - image.present, row.until_displayed);
  if (tool == Tool::kPresentMon1) return chain + times;
  return fmt::format("{}{},{},{},2560x1440", chain, times, pc_latency, image.gpu_load);
}

std::string capframex_of(const MadeUpGame& game, const std::vector<MadeUpRow>& rows) {
  std::map<std::string, std::vector<double>> arrays;
  for (const MadeUpRow& row : rows) {
    const auto add = [&](const char* name, double value) { arrays[name].push_back(value); };
    add("TimeInSeconds", (row.image.present - rows[0].image.present) / 1e3);
    add("MsBetweenPresents", row.since_present);
    add("MsInPresentAPI", row.in_present);
    add("MsUntilDisplayed", row.until_displayed);
    add("Dropped", row.image.flip > 0 ? 0 : 1);
    add("GpuActive", row.image.gpu_busy);
    add("PresentMode", game.screen == Screen::kComposed ? 4 : 3);
    add("SyncInterval", sync_interval_of(game));
    add("AllowsTearing", allows_tearing_in(game));
  }
  std::vector<std::string> members;
  members.reserve(arrays.size());
  for (const auto& [name, values] : arrays) {
    members.push_back(fmt::format("\"{}\":[{:.6f}]", name, fmt::join(values, ",")));
  }
  return fmt::format(R"({{"Runs":[{{"CaptureData":{{{}}}}}]}})", fmt::join(members, ","));
}

}  // namespace

std::string capture_of(const MadeUpGame& game, const std::vector<MadeUpImage>& images, Tool tool) {
  std::vector<MadeUpRow> rows;
  for (std::size_t index = 1; index < images.size(); ++index) {
    rows.emplace_back(images[index - 1], images[index]);
  }
  if (tool == Tool::kCapFrameX) return capframex_of(game, rows);
  std::string text = header_of(tool) + '\n';
  for (const MadeUpRow& row : rows) text += line_of(game, row, tool) + '\n';
  return text;
}

}  // namespace tactus::test
