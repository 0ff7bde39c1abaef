#pragma once

#include "library/core/display/flip.hpp"

namespace tactus::core {

/// The shortest time that the display needs between flips.
///
/// Holding frames to a limit makes every interval confirm it, so the rules are one-sided. Any flips
/// that come faster disprove a limit. Only flips that our own wait did not stretch can prove one.
/// With no limit, nothing is held for the display, so a queue forms and shows the true one.
class RefreshLimit {
 public:
  enum class State : std::uint8_t {
    kUnknown,
    kStated,     ///< We were told it, and no flip has disproved it.
    kConfirmed,  ///< We were told it, and have measured the same.
    kMeasured,   ///< We were told nothing, or something else.
  };

  /// The period that we were told, or 0. A change drops what was measured of another mode.
  void set_stated(double period);
  /// Goes back to the stated period, if there is no other limit.
  void restore_stated();
  void forget();

  /// `shortest_wait` is the least that any recent frame took from ready to displayed. Returns
  /// whether the flip has completed a measurement.
  bool observe(const Flip& flip, Ns shortest_wait, bool display_is_fixed);

  [[nodiscard]] State state() const { return state_; }
  /// 0 while unknown.
  [[nodiscard]] double period() const { return period_; }
  /// The same, before faster flips trimmed it.
  [[nodiscard]] double measured_period() const { return period_when_set_; }

 private:
  /// Flips in a row, evenly spaced or behind a queue, that neither we nor the work made late.
  struct Run {
    int flips = 0;
    Ns first_interval = 0;
    Ns scatter = 0;  ///< The most that a later interval has differed from that.
    Ns duration = 0;
    Ns least_time_queued = kNever;
    Ns most_time_queued = 0;

    [[nodiscard]] double interval() const { return static_cast<double>(duration) / flips; }
  };

  void enter(State state, double period);
  void look_for_disproof(const Flip& flip);
  void extend_run(const Flip& flip, Ns shortest_wait);
  [[nodiscard]] bool display_set_the_pace(const Flip& flip, bool display_is_fixed) const;

  State state_ = State::kUnknown;
  double stated_period_ = 0;
  double period_ = 0;
  double period_when_set_ = 0;
  double mean_interval_ = 0;
  double mean_work_ = 0;
  double work_when_measured_ = 0;
  Run run_;
};

}  // namespace tactus::core
