#pragma once

// A game whose limit is known, modelled apart from Tactus's simulator, and written out as each
// capture tool would write it. Times are in milliseconds.

#include <array>
#include <string>
#include <vector>

#include "tools/analysis/limit.hpp"

namespace tactus::test {

enum class Screen { kVsync, kVariable, kTearing, kComposed };

enum class Limiter {
  kNone,
  kBeforeFrame,    ///< Sleeps until a deadline, and then works.
  kSleep,          ///< Sleeps for what is left of the period, so its errors add up.
  kBeforePresent,  ///< Works, and then sleeps until a deadline.
  kInPresent,      ///< A driver's.
};

enum class Generator {
  kBursts,  ///< Presents its images at once, and the hardware spaces their flips.
  kPaced,   ///< Presents each image just before it is to be shown.
};

struct MadeUpGame {
  analysis::Limit cause = analysis::Limit::kUnknown;
  Screen screen = Screen::kVsync;
  double refresh_hz = 60;
  double cpu_ms = 0;
  double gpu_ms = 0;
  double noise = 0;   ///< Of each frame's work, as a share.
  double wander = 0;  ///< Likewise, from scene to scene.
  Limiter limiter = Limiter::kNone;
  double cap_fps = 0;
  double sleep_error_ms = 0;
  int images = 1;  ///< For each rendered frame.
  Generator generator = Generator::kBursts;
  bool low_latency = false;  ///< Starts each frame just in time for the GPU.
  bool has_markers = false;  ///< For PC latency.
  bool hitches = false;
  unsigned seed = 0;

  [[nodiscard]] std::string describe() const;
};

/// One present.
struct MadeUpImage {
  double present = 0;
  double returned = 0;
  double gpu_begin = 0;
  double gpu_busy = 0;
  double ready = 0;
  double flip = 0;  ///< 0 if it was discarded.
  double simulated = 0;
  double gpu_load = 0;  ///< In percent, over the last few frames.
  bool generated = false;
};

MadeUpGame random_game(analysis::Limit cause, bool generates, unsigned seed);
std::vector<MadeUpImage> play(const MadeUpGame& game, std::size_t images);

enum class Tool { kPresentMon1, kPresentMon2, kPresentMon23, kFrameView, kCapFrameX, kMangoHud };
inline constexpr std::array kToolNames = {"PresentMon 1", "PresentMon 2.1", "PresentMon 2.3",
                                          "FrameView",    "CapFrameX",      "MangoHud"};

std::string capture_of(const MadeUpGame& game, const std::vector<MadeUpImage>& images, Tool tool);

}  // namespace tactus::test
