#pragma once

#include <array>
#include <cstdint>

#include "library/core/display/grid.hpp"

namespace tactus::core {

/// Finds a display's vblank grid in timestamps that may be late, missing or batched, follows its
/// drift and jumps in phase, and finds it again after a change of mode. It is "locked" while it has
/// a grid, and searches for one otherwise.
class VsyncClock {
 public:
  /// The period to expect, or 0. It settles which of several grids that fit is the true one. If the
  /// window system `advertised` it, it also bounds the period that may be fitted.
  void set_hint(double period, bool advertised);

  /// Returns whether the timestamp lies on the grid.
  bool observe(Ns time);

  /// Drops the grid, and looks for one in the timestamps that follow.
  void unlock();

  /// If the latest timestamps are all a multiple of several vblanks apart, drops those between.
  void drop_unseen_vblanks();

  [[nodiscard]] bool locked() const { return locked_; }
  /// The latest grid found. Before the first, it has the hinted period and the latest timestamp.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] bool matches_hint() const { return same_mode(hint_, grid_.period); }
  /// How far the latest timestamp showed the grid to have jumped; usually 0.
  [[nodiscard]] Ns phase_jump() const { return phase_jump_; }
  /// How late a typical timestamp is.
  [[nodiscard]] double lateness() const { return lateness_; }

 private:
  static constexpr std::size_t kKeptTimestamps = tuning::grid::kFitTests.back().timestamps;
  static constexpr std::size_t kRecent = tuning::clock::kRecentTimestamps;

  [[nodiscard]] double tolerance() const;
  [[nodiscard]] double timer_error() const;
  void keep(Ns time);
  void search();
  bool follow(Ns time);
  void add_to_fit(const Vblank& vblank, double late);
  bool shows_double_rate(double late);
  void halve_period();
  bool has_drifted(double late);
  bool follow_phase_jump();
  void shift(Ns by, std::size_t timestamps_since);
  void bound_by_advertised_period();
  void refit();

  double hint_ = 0;
  bool hint_is_advertised_ = false;
  bool locked_ = false;
  Grid grid_;
  double first_fitted_period_ = 0;
  double lateness_ = 0;
  Ns phase_jump_ = 0;

  std::uint64_t observed_ = 0;
  std::array<Ns, kKeptTimestamps> times_{};  ///< The latest timestamps, on the grid or not.
  std::size_t time_count_ = 0;
  std::array<Vblank, tuning::clock::kFittedVblanks> vblanks_{};  ///< Those on the grid.
  std::size_t vblank_count_ = 0;

  std::array<double, kRecent> recent_lateness_{};
  std::uint32_t recent_off_grid_ = 0;  ///< A bit for each recent timestamp.
  /// Timestamps in a row that moved away from the grid: later, or if negative earlier.
  int drifting_timestamps_ = 0;
  std::uint64_t observed_at_last_halfway_ = UINT64_MAX / 2;
};

}  // namespace tactus::core
