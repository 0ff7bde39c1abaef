#include "world.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "dice.hpp"

namespace tactus::bench {
namespace {

constexpr std::size_t kLoadingFrames = 300;
constexpr std::size_t kFramesPerStep = 250;

void draw_display(Dice& dice, World& world) {
  world.screen = static_cast<Screen>(dice.whole(0, 3));
  world.hertz = 50 * std::pow(360.0 / 50, dice.between(0, 1));
  if (dice.chance(0.5)) world.latch = to_ns(dice.between(0, 0.4) * world.period());
  const bool has_vblanks = world.screen == Screen::kFixed || world.screen == Screen::kMailbox;
  world.compositor = has_vblanks && dice.chance(0.3);
  if (world.screen == Screen::kVariable && dice.chance(0.25)) {
    world.hold_refreshes = dice.between(2.5, 5);
  }
  world.told = static_cast<Told>(dice.whole(0, kToldNames.size() - 1));
}

tactus_stage draw_stage(Dice& dice, int stages) {
  const int index = dice.whole(0, stages - 1);
  return index == stages - 1 ? TACTUS_STAGE_GPU : static_cast<tactus_stage>(index);
}

void draw_engine(Dice& dice, World& world) {
  const int stages = dice.whole(2, 4);
  const double slowest_ms = 0.15 * std::pow(2.5 / 0.15, dice.between(0, 1)) * world.period() / 1e6;
  for (int stage = 0; stage < stages - 1; ++stage) {
    world.stage_ms[stage] = slowest_ms * dice.between(0.2, 1);
  }
  world.stage_ms[TACTUS_STAGE_GPU] = slowest_ms * dice.between(0.2, 1);
  world.stage_ms[draw_stage(dice, stages)] = slowest_ms;
  world.heavy_stage = draw_stage(dice, stages);
  world.frames_in_flight = dice.whole(2, 4);
  world.in_flight_until_shown = dice.chance(0.5);
  if (dice.chance(1.0 / 3)) world.overlap = dice.between(0, 0.8);
  world.pauses_for_input = dice.chance(0.5);
  if (dice.chance(0.2)) world.async_share = dice.between(0.1, 0.4);
}

void draw_cadence(Dice& dice, World& world) {
  world.cadence = static_cast<Cadence>(dice.whole(1, kCadenceNames.size() - 1));
  world.hold_blocks_stage = world.cadence != Cadence::kGenerated && dice.chance(0.5);
  if (world.cadence == Cadence::kCap) {
    world.max_fps = world.hertz / (dice.chance(0.5) ? dice.whole(1, 4) : dice.between(1, 4));
  } else if (world.cadence == Cadence::kSwapInterval) {
    world.swap_interval = static_cast<std::uint32_t>(dice.whole(2, 3));
    const bool has_queue = world.screen == Screen::kFixed || world.screen == Screen::kVariable;
    world.swap_chain_keeps_interval = has_queue && dice.chance(0.5);
    // The manual asks for the refresh rate here.
    if (world.told == Told::kNothing) world.told = Told::kPeriod;
  } else if (world.cadence == Cadence::kGenerated) {
    world.generated_frames = static_cast<std::uint32_t>(dice.whole(1, 3));
    for (double& ms : world.stage_ms) ms *= dice.between(1, world.generated_frames + 1);
  }
}

}  // namespace

World draw_world(std::uint64_t seed, Variety variety) {
  Dice dice(seed, 0);
  World world{.seed = seed};
  draw_display(dice, world);
  draw_engine(dice, world);

  world.load = static_cast<Load>(dice.whole(0, kLoadNames.size() - 1));
  world.noise = std::max(0.0, dice.between(-0.02, 0.2));  // Some have none at all.
  world.heavy_every = static_cast<int>(2 * std::pow(30.5, dice.between(0, 1)));
  world.heavy_factor = dice.between(1.2, 4);

  if (dice.chance(1.0 / 3)) world.report_delay = to_ns(dice.between(0, 3) * world.period());
  world.delay_varies = dice.chance(0.3);
  if (dice.chance(0.15)) world.timestamp_error = to_ns(dice.between(0, 0.06) * world.period());
  if (variety == Variety::kWithCadence) draw_cadence(dice, world);
  if (variety == Variety::kWithQuirk)
    world.quirk = static_cast<Quirk>(dice.whole(1, kQuirkNames.size() - 1));
  if (world.quirk == Quirk::kAsyncReportedFirst) world.async_share = dice.between(0.1, 0.4);
  return world;
}

std::vector<sim::Work> draw_work(const World& world) {
  Dice dice(world.seed, 1);
  // Loading frames take a whole number of refreshes, or a fraction, or each its own time.
  const std::array loading_choices{static_cast<double>(dice.whole(3, 5)), dice.between(3, 5), 0.0};
  const double loading_refreshes = loading_choices[dice.whole(0, 2)];
  const bool loads_on_one_stage = dice.chance(0.5);
  const double spike_chance = dice.between(0.002, 0.02);
  const bool stages_step_together = dice.chance(0.5);

  std::vector<sim::Work> frames(kWorldFrames);
  std::array<double, TACTUS_STAGE_COUNT> scene_ms = world.stage_ms;
  for (std::size_t frame = 0; frame < frames.size(); ++frame) {
    if (world.load == Load::kSteps && frame % kFramesPerStep == 0) {
      double factor = 0;
      for (std::size_t stage = 0; stage < scene_ms.size(); ++stage) {
        if (stage == 0 || !stages_step_together) factor = std::exp2(dice.between(-1, 1));
        scene_ms[stage] = world.stage_ms[stage] * factor;
      }
    }
    std::array stage_ms = scene_ms;
    if (world.load == Load::kLoadingFirst && frame < kLoadingFrames) {
      const double refreshes = loading_refreshes > 0 ? loading_refreshes : dice.between(3, 5);
      const double frame_ms = refreshes * world.period() / 1e6;
      if (!loads_on_one_stage) {
        for (double& ms : stage_ms) ms *= frame_ms / std::ranges::max(scene_ms);
      } else {
        stage_ms[world.heavy_stage] = frame_ms;
      }
    } else if (world.load == Load::kHeavyEveryNth && frame % world.heavy_every == 0) {
      stage_ms[world.heavy_stage] *= world.heavy_factor;
    } else if (world.load == Load::kSpikes && dice.chance(spike_chance)) {
      // A Pareto tail: half are over 1.6 times the usual work, and one in thirty over ten times.
      stage_ms[world.heavy_stage] *= std::min(30.0, std::pow(1 - dice.between(0, 1), -1 / 1.5));
    }
    for (std::size_t stage = 0; stage < stage_ms.size(); ++stage) {
      const double noise = std::max(0.1, 1 + world.noise * dice.normal());
      frames[frame][stage] = from_ms(stage_ms[stage] * noise);
    }
  }
  return frames;
}

std::string describe(const World& world) {
  const auto name = [](const auto& names, auto value) {
    return names[static_cast<std::size_t>(value)];
  };
  std::string text = fmt::format("{} {:.1f} Hz ({:.2f} ms)", name(kScreenNames, world.screen),
                                 world.hertz, world.period() / 1e6);
  const auto add = [&](bool applies, const std::string& part) {
    if (applies) text += ", " + part;
  };
  add(world.latch > 0, fmt::format("latch {:.2f} ms", to_ms(world.latch)));
  add(world.compositor, "compositor");
  add(world.hold_refreshes > 0, fmt::format("repeats after {:.1f}", world.hold_refreshes));
  add(true, fmt::format("told {}", name(kToldNames, world.told)));
  add(true, fmt::format("stages {:.2f} ms", fmt::join(world.stage_ms, "/")));
  add(true, fmt::format("{} in flight{}", world.frames_in_flight,
                        world.in_flight_until_shown ? " until shown" : ""));
  add(world.overlap > 0,
      fmt::format("overlap {:.2f}{}", world.overlap, world.pauses_for_input ? " with pauses" : ""));
  add(world.async_share > 0, fmt::format("async {:.2f}", world.async_share));
  add(true, fmt::format("noise {:.2f}, {}", world.noise, name(kLoadNames, world.load)));
  add(world.load == Load::kHeavyEveryNth,
      fmt::format("stage {} x{:.1f} every {}", static_cast<int>(world.heavy_stage),
                  world.heavy_factor, world.heavy_every));
  add(world.report_delay > 0,
      fmt::format("reports {}{:.1f} ms late", world.delay_varies ? "up to " : "",
                  to_ms(world.report_delay)));
  add(world.timestamp_error > 0,
      fmt::format("times off by {:.2f} ms", to_ms(world.timestamp_error)));
  add(world.quirk != Quirk::kNone, name(kQuirkNames, world.quirk));
  add(world.max_fps > 0, fmt::format("cap {:.1f}", world.max_fps));
  add(world.swap_interval > 1, fmt::format("swap interval {}{}", world.swap_interval,
                                           world.swap_chain_keeps_interval ? " enforced" : ""));
  add(world.generated_frames > 0, fmt::format("{} generated", world.generated_frames));
  add(world.cadence == Cadence::kEvenRate, "even rate");
  add(world.hold_blocks_stage, "holds block");
  return text;
}

}  // namespace tactus::bench
