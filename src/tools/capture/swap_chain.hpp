#pragma once

#include <optional>

#include "library/record/run.hpp"
#include "tools/capture/generation.hpp"
#include "tools/capture/rows.hpp"
#include "tools/capture/timeline.hpp"

namespace tactus::capture {

/// One row of PresentMon or of a tool built on it. Releases measure from the present call (P),
/// from the CPU start (C, the return of the previous present), or from both.
struct Present {
  double present_clock = kNoValue;
  double start_clock = kNoValue;
  Ns since_present = kUnknown;  ///< The previous P to P.
  Ns frame_time = kUnknown;     ///< C to the next C.
  Ns cpu_busy = kUnknown;       ///< C to P.
  Ns in_present = kUnknown;
  Ns gpu_latency = kUnknown;      ///< From C.
  Ns until_gpu = kUnknown;        ///< From P.
  Ns until_ready = kUnknown;      ///< From P.
  Ns until_displayed = kUnknown;  ///< From P.
  Ns display_latency = kUnknown;  ///< From C.
  Ns gpu_busy = kUnknown;
  Ns gpu_wait = kUnknown;
  Ns animation_error = kUnknown;
  double dropped = kNoValue;
  double sync_interval = kNoValue;
  double allows_tearing = kNoValue;
  Presentation presentation = Presentation::kNotKnown;
  double multiplier = kNoValue;  ///< These two are as in GenerationHints.
  double since_simulation = kNoValue;
  bool generated = false;
};

/// Turns one swap chain's rows into frames.
class SwapChain {
 public:
  /// Whether rows are placed by P, with since_present, or by C, with frame_time.
  enum class Anchor { kPresent, kStart };

  SwapChain(Anchor anchor, Clock clock) : anchor_(anchor), timeline_(clock) {}

  /// Fills in the last of `frames` from the row, or removes it. `skipped` is as for Timeline.
  Fault fill(std::vector<Frame>& frames, const Present& row, std::size_t skipped);

  /// Says where the run's figures come from, once all its rows are in.
  void finish(Run& run) const;

 private:
  Fault place(const Present& row, std::size_t skipped, Frame& frame);
  void set_stages(const Present& row, Frame& frame);
  void set_display(const Present& row, std::vector<Frame>& frames);
  void set_delta(const Present& row, Frame& frame);

  Anchor anchor_;
  Timeline timeline_;

  /// What the next row is measured against. A gap clears it.
  struct Previous {
    Ns start = kUnknown;  ///< Of the last rendered frame, as is the next.
    Ns present_end = kUnknown;
    Ns frame_time = kUnknown;
    Ns displayed = kUnknown;  ///< Of the last rendered frame that was displayed.
    Ns delta_since = 0;       ///< The sums since that frame.
    Ns error_since = 0;
    std::optional<std::size_t> on_screen;  ///< The index of the last displayed frame of any kind.
    bool generated = false;
  } previous_;

  GenerationHints hints_;
  std::size_t gaps_ = 0;
  std::size_t repeats_ = 0;
  std::size_t every_other_vblank_ = 0;  ///< Frames that asked for it.
  bool any_displayed_ = false;
  bool any_generated_ = false;
  bool any_gpu_work_ = false;
  bool has_markers_ = false;
};

}  // namespace tactus::capture
