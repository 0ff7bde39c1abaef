#pragma once

#include <cstdint>

#include "library/base/time.hpp"
#include "library/core/plan/tuning.hpp"

namespace tactus::core {

/// Compares pacing with no pacing by trying both, for when the reports cannot show which is better.
///
/// A trial is three spells: one as things are, one the other way, and one as things were. The
/// verdict changes only if both outer spells agree, so a change of scene is not taken for an
/// effect. The middle spell costs latency or frames, so trials become ever rarer while the verdict
/// stays.
class Trial {
 public:
  enum class Verdict : std::uint8_t { kHelps, kCostsFrameRate, kRaisesLatency };
  enum class State : std::uint8_t { kResting, kSpellBefore, kOtherWay, kSpellAfter };

  /// Takes each displayed frame in order. A trial begins only while there is `doubt`.
  void observe(Ns interval, Ns latency, bool doubt);

  /// Drops a trial that is under way, as its spells can no longer be compared.
  void interrupt() {
    if (state_ != State::kResting) enter(State::kResting);
  }

  [[nodiscard]] Verdict verdict() const { return verdict_; }
  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] bool allows_pacing() const {
    return (verdict_ == Verdict::kHelps) != (state_ == State::kOtherWay);
  }

 private:
  /// Sums over the same number of frames.
  struct Spell {
    double duration = 0;
    double latency = 0;
  };

  static Verdict compare(const Spell& paced, const Spell& unpaced);
  bool is_slower_than_tried(Ns interval);
  void enter(State state);
  void conclude();

  Verdict verdict_ = Verdict::kHelps;
  State state_ = State::kResting;
  std::uint64_t frames_in_state_ = 0;
  std::uint64_t rest_frames_ = 0;
  double slowest_tried_interval_ = 0;  ///< At which pacing helped, or 0.
  int slow_frames_ = 0;
  Spell spell_;
  Spell before_;
  Spell other_way_;
};

}  // namespace tactus::core
