#include "messenger.hpp"

#include <tactus/presentation.h>

namespace tactus::bench {
namespace {

using sim::Report;

tactus_pacer_config config_of(const World& world, tactus_mode mode) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.mode = mode;
  config.max_fps = world.max_fps;
  config.swap_interval = world.swap_interval;
  config.generated_frames = world.generated_frames;
  config.even_rate = world.cadence == Cadence::kEvenRate ? 1 : 0;
  if (world.told == Told::kKindAndPeriod) config.display.kind = world.display_kind();
  if (world.told == Told::kPeriod || world.told == Told::kKindAndPeriod) {
    config.display.refresh_period_ns = to_ns(period_of(std::round(world.hertz)));
  }
  if (world.quirk == Quirk::kWrongPeriod) config.display.refresh_period_ns = kSecond / 60;
  if (world.quirk == Quirk::kWrongKind) {
    const auto other = (world.display_kind() + world.seed % 2) % 3;
    config.display.kind = static_cast<tactus_display_kind>(TACTUS_DISPLAY_FIXED + other);
  }
  return config;
}

}  // namespace

Messenger::Messenger(const World& world, tactus_mode mode, const std::vector<PlayedFrame>& frames)
    : world_(world), frames_(frames), pacer_(config_of(world, mode)), dice_(world.seed, 3) {
  if (world.told == Told::kAdvertisedRate) tactus_report_refresh(pacer(), to_ns(world.period()));
}

Ns Messenger::next_start(Ns now) {
  const Ns start = pacer_.next_start(now);
  if (world_.quirk != Quirk::kCoarseSleep || start <= now) return start;
  return (start + kMillisecond - 1) / kMillisecond * kMillisecond;
}

void Messenger::report(const Report& original) {
  // The engine posts a flip before it knows whether a later frame will take it.
  const bool replaced = !known(frames_[original.frame_id - 1].displayed);
  Report report = original;
  if ((report.kind == Report::kDisplayed && replaced) || !apply_quirk(report)) return;
  const bool of_display = report.kind == Report::kDisplayed || report.kind == Report::kDiscarded;
  if (of_display && world_.told == Told::kEveryFact) return report_with_facts(report);
  pacer_.report(report);
}

bool Messenger::apply_quirk(Report& report) {
  const bool of_display = report.kind == Report::kDisplayed || report.kind == Report::kDiscarded;
  const bool of_gpu = !of_display && report.stage == TACTUS_STAGE_GPU;
  switch (world_.quirk) {
    case Quirk::kNoGpuReports:
      return !of_gpu;
    case Quirk::kNoDisplayReports:
      return !of_display;
    case Quirk::kOnlyPresentsAndFlips: {
      if (of_display) return true;
      const bool last_cpu_stage = !of_gpu && (report.stage + 1 == TACTUS_STAGE_GPU ||
                                              world_.stage_ms[report.stage + 1] == 0);
      const bool presents = last_cpu_stage && report.kind == Report::kStage;
      report = {Report::kPresent, report.frame_id, report.end, report.end};
      return presents;
    }
    case Quirk::kNoDiscardReports:
      return report.kind != Report::kDiscarded;
    case Quirk::kLostReports:
      return !dice_.chance(0.05);
    case Quirk::kIdsBehind:
      --report.frame_id;
      return true;
    case Quirk::kAdapterIdsBehind:
      if (of_display || of_gpu) --report.frame_id;
      return true;
    default:
      return true;
  }
}

/// As a window system that knows everything would.
void Messenger::report_with_facts(const Report& report) {
  const bool tears = world_.screen == Screen::kImmediate;
  const bool variable = world_.screen == Screen::kVariable;
  tactus_presentation presentation{
      .frame_id = report.frame_id,
      .discarded = report.kind == Report::kDiscarded ? 1U : 0U,
      .display_ns = report.end,
      .time_quality = world_.timestamp_error > 0 ? TACTUS_TIME_APPROXIMATE : TACTUS_TIME_HARDWARE,
      .mode = tears ? TACTUS_PRESENT_MODE_IMMEDIATE : TACTUS_PRESENT_MODE_FIFO,
      .sync = tears ? TACTUS_SYNC_TORN : TACTUS_SYNC_VBLANK,
      .route = world_.compositor ? TACTUS_ROUTE_COPIED : TACTUS_ROUTE_DIRECT,
      .vblank_count = variable ? report.frame_id * (world_.generated_frames + 1)
                               : 1 + static_cast<std::uint64_t>(
                                         static_cast<double>(report.end + 1) / world_.period()),
      .refresh_kind = variable ? TACTUS_REFRESH_VARIABLE : TACTUS_REFRESH_FIXED,
      .refresh_period_ns = to_ns(world_.period())};
  if (world_.screen == Screen::kMailbox) presentation.mode = TACTUS_PRESENT_MODE_MAILBOX;
  tactus_report_presentation(pacer(), &presentation);
}

}  // namespace tactus::bench
