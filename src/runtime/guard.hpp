#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::runtime {

enum class Harm : std::uint8_t { kNone, kCostsFrameRate, kNoLatencyGain };

/// Notices when holding a game's frames back does more harm than good, and says when to stop.
///
/// It trusts the pacer while the frame rate is near what the display, the cap or the GPU allows.
/// Otherwise it runs a trial: an unpaced spell between two paced ones, so that a change of scene is
/// not mistaken for an effect. Trials cost latency, so each one is followed by a longer rest.
class Guard {
 public:
  struct Sample {
    Ns presented = 0;
    Ns held = 0;
    Ns latency = 0;
    Ns shortest_period = 0;       ///< That the display, the cap and the GPU allow; 0 if unknown.
    bool rendered_ahead = false;  ///< Its work was submitted before we let it start.
    double tolerance = 0;         ///< The share of the frame rate that pacing may cost.
  };

  /// Samples may lag this many frames behind the frames that pacing() governs.
  static constexpr int kLag = 4;

  /// One for each presented frame, in order.
  void add(const Sample& sample);

  [[nodiscard]] bool pacing() const { return phase_ != kUnpaced && phase_ != kBackedOff; }
  [[nodiscard]] Harm harm() const { return harm_; }

 private:
  enum Phase : std::uint8_t { kTrusting, kPacedBefore, kUnpaced, kPacedAfter, kBackedOff };

  struct Spell {
    int frames = 0;
    Ns duration = 0;
    Ns latency_sum = 0;

    [[nodiscard]] double period() const { return static_cast<double>(duration) / frames; }
    [[nodiscard]] double latency() const { return static_cast<double>(latency_sum) / frames; }
  };

  void watch(const Sample& sample, Ns interval);
  void measure(const Sample& sample, Ns interval);
  void judge(const Sample& sample);
  void conclude(Harm harm, Ns now);
  void enter(Phase phase);

  Phase phase_ = kTrusting;
  Harm harm_ = Harm::kNone;
  Ns previous_ = kUnknown;
  Ns suspect_time_ = 0;  ///< Time that holding may have lost, beyond the tolerance.
  int frames_ahead_ = 0;
  Ns rest_ = 0;
  Ns rest_until_ = kUnknown;
  int settling_ = 0;
  bool accused_once_ = false;
  Spell spell_, paced_, unpaced_;
};

}  // namespace tactus::runtime
