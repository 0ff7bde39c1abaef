#pragma once

#include <tactus/pacer.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "tools/sim/workload.hpp"

namespace tactus::bench {

enum class Screen : std::uint8_t { kFixed, kVariable, kImmediate, kMailbox };
inline constexpr std::array kScreenNames{"fixed", "variable", "immediate", "mailbox"};

/// What the pacer is told about the display.
enum class Told : std::uint8_t { kNothing, kPeriod, kKindAndPeriod, kAdvertisedRate, kEveryFact };
inline constexpr std::array kToldNames{"nothing", "the period", "the kind and period",
                                       "the advertised rate", "every fact"};

/// What the work does besides its noise.
enum class Load : std::uint8_t { kSteady, kSpikes, kSteps, kHeavyEveryNth, kLoadingFirst };
inline constexpr std::array kLoadNames{"steady", "spikes", "steps", "heavy every Nth",
                                       "loading first"};

/// A way in which an engine or its reports are not as the manual asks.
enum class Quirk : std::uint8_t {
  kNone,
  kNoGpuReports,
  kNoDisplayReports,
  kOnlyPresentsAndFlips,
  kNoDiscardReports,
  kLostReports,
  kWaitsReportedAsWork,  ///< A stage's span begins when it is free, or when its input first comes.
  kAsyncReportedFirst,  ///< The graphics end the GPU stage, and the display does not wait for more.
  kGpuWaitsForBuffer,
  kCoarseSleep,
  kWrongPeriod,
  kWrongKind,
  kIdsBehind,
  kAdapterIdsBehind,
};
inline constexpr std::array kQuirkNames{"none",
                                        "no GPU reports",
                                        "no display reports",
                                        "only presents and flips",
                                        "no discard reports",
                                        "lost reports",
                                        "waits reported as work",
                                        "async reported first",
                                        "GPU waits for a buffer",
                                        "coarse sleep",
                                        "wrong period",
                                        "wrong kind",
                                        "ids behind",
                                        "adapter's ids behind"};

/// What the settings ask for beyond one frame on each refresh.
enum class Cadence : std::uint8_t { kNone, kCap, kSwapInterval, kGenerated, kEvenRate };
inline constexpr std::array kCadenceNames{"none", "a cap", "a swap interval", "generated frames",
                                          "an even rate"};

enum class Variety : std::uint8_t { kPlain, kWithQuirk, kWithCadence };

/// A display, an engine and a game's work: one user's whole situation.
struct World {
  std::uint64_t seed = 0;

  Screen screen = Screen::kFixed;
  double hertz = 60;
  Ns latch = 0;
  bool compositor = false;    ///< It shows each frame one refresh after taking it.
  double hold_refreshes = 0;  ///< A variable display then repeats its frame; 0 for never.
  Told told = Told::kNothing;

  /// The usual work of each stage. A stage with none is not part of this engine.
  std::array<double, TACTUS_STAGE_COUNT> stage_ms{};
  int frames_in_flight = 3;
  /// A frame stops being in flight when it is shown. Otherwise it does when a compositor takes it,
  /// or in a mailbox when it is ready.
  bool in_flight_until_shown = true;
  double overlap = 0;  ///< The share of a stage's work that is left when the next may begin.
  /// An overlapping stage that catches up with the one before pauses, and reports two spans.
  /// Otherwise it begins late enough not to.
  bool pauses_for_input = false;
  double async_share = 0;  ///< Of the GPU's work, that runs beside the next frame's.

  Load load = Load::kSteady;
  double noise = 0;  ///< The standard deviation of each stage's work, as a fraction.
  tactus_stage heavy_stage = TACTUS_STAGE_GAME;
  int heavy_every = 0;
  double heavy_factor = 1;

  Ns report_delay = 0;        ///< Of GPU and display reports.
  bool delay_varies = false;  ///< Each report is then late by up to that much.
  Ns timestamp_error = 0;     ///< Display times are late by up to this much.
  Quirk quirk = Quirk::kNone;

  Cadence cadence = Cadence::kNone;
  double max_fps = 0;
  std::uint32_t swap_interval = 1;
  bool swap_chain_keeps_interval = false;
  std::uint32_t generated_frames = 0;
  /// The last CPU stage waits for the present's hold. Otherwise a thread of its own does.
  bool hold_blocks_stage = false;

  [[nodiscard]] tactus_display_kind display_kind() const {
    if (screen == Screen::kVariable) return TACTUS_DISPLAY_VARIABLE;
    return screen == Screen::kImmediate ? TACTUS_DISPLAY_IMMEDIATE : TACTUS_DISPLAY_FIXED;
  }
  [[nodiscard]] double period() const { return period_of(hertz); }
};

inline constexpr std::size_t kWorldFrames = 2400;
inline constexpr std::size_t kUnscoredWorldFrames = 600;

/// The same seed always gives the same world. docs/benchmark.md lists what is drawn.
World draw_world(std::uint64_t seed, Variety variety = Variety::kPlain);

/// The work of each of its frames.
std::vector<sim::Work> draw_work(const World& world);

std::string describe(const World& world);

}  // namespace tactus::bench
