#pragma once

#include <array>
#include <cstdint>

#include "library/core/display/grid.hpp"

namespace tactus::core {

/// Finds a display's vblank grid in timestamps that may be late, missing or batched, follows its
/// drift and jumps in phase, and finds it again after a change of mode.
class VsyncClock {
 public:
  /// The advertised period, or 0. It settles which of several grids that fit is the true one.
  /// One that is `trusted` also bounds a grid that is close to it.
  void set_hint(double period, bool trusted);

  /// Returns whether the timestamp lies on the grid.
  bool observe(Ns time);

  /// Drops the grid, and looks for one in the timestamps that follow.
  void unlock();

  /// Keeps one vblank in `factor`, the latest one observed among them.
  void coarsen(std::int64_t factor);

  [[nodiscard]] bool locked() const { return locked_; }
  /// The latest grid found. Before the first, it has the hinted period and the latest timestamp.
  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// More than 1 if the latest timestamps are all that many vblanks apart, or a multiple.
  [[nodiscard]] std::int64_t common_step() const;
  [[nodiscard]] bool as_advertised() const;
  [[nodiscard]] bool hint_trusted() const { return hint_trusted_; }
  /// How far the latest timestamp showed the grid to have jumped; usually 0.
  [[nodiscard]] Ns slip() const { return slip_; }
  [[nodiscard]] double hint() const { return hint_; }
  /// How late a typical timestamp is.
  [[nodiscard]] double lateness() const { return lateness_; }

 private:
  static constexpr std::size_t kRemembered = 32;
  static constexpr std::size_t kOffsets = 12;

  /// How late a timestamp may be without raising doubt.
  [[nodiscard]] double tolerance() const;
  [[nodiscard]] double timer_error() const;
  void remember(Ns time);
  void acquire();
  bool follow(Ns time);
  void accept(const Vblank& vblank, double late);
  bool halfway_again(double late);
  void halve_period();
  bool drifted(double late);
  bool follow_phase_jump();
  void bound_by_hint();
  void shift(Ns by, std::size_t timestamps_since);
  void refit();

  double hint_ = 0;
  bool hint_trusted_ = false;
  Ns slip_ = 0;
  Grid grid_;
  double first_period_ = 0;  ///< Of this grid, when it was found.
  bool locked_ = false;
  double lateness_ = 0;

  std::array<Ns, kRemembered> times_{};  ///< The latest timestamps, fitting or not.
  std::size_t time_count_ = 0;
  std::array<Vblank, kMostFittedVblanks> vblanks_{};  ///< Those on the grid.
  std::size_t vblank_count_ = 0;

  std::array<double, kOffsets> offsets_{};  ///< From the grid, of the latest timestamps.
  std::uint32_t strays_ = 0;                ///< A bit for each recent timestamp off it.
  int drift_ = 0;  ///< Timestamps in a row that moved away from it: later, or if negative earlier.
  std::uint64_t observed_ = 0;
  std::uint64_t last_halfway_ = UINT64_MAX / 2;
};

}  // namespace tactus::core
