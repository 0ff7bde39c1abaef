#pragma once

#include <tactus/presentation.h>

#include "library/core/logged_frame.hpp"

namespace tactus::core {

/// What the program and the window system have said about the display. Nothing here is guessed. It
/// is used in place of what the learners infer, except that flips can disprove a period
/// (RefreshLimit).
class DisplayFacts {
 public:
  void configure(const tactus_display_config& config);
  /// The period is 0 or a possible one.
  void state_refresh(tactus_refresh_kind kind, Ns period);
  /// Takes each present as it is reported.
  void observe(const Present& present);

  /// TACTUS_DISPLAY_AUTO if nobody has said.
  [[nodiscard]] tactus_display_kind kind() const;
  /// The advertised period, or else the vblank counter's or the config's; 0 if there is none.
  [[nodiscard]] double period() const { return period_; }
  /// Whether the window system advertises period(), and so will tell us when it changes.
  [[nodiscard]] bool period_is_advertised() const { return advertised_period_ != 0; }
  /// Whether the vblank counter has been seen to count vblanks that showed no new frame.
  [[nodiscard]] bool counts_empty_vblanks() const { return counts_empty_vblanks_; }
  /// Whether flips are known to wait for a vblank.
  [[nodiscard]] bool never_tears() const;
  [[nodiscard]] tactus_present_mode mode() const { return latest_.mode; }
  [[nodiscard]] tactus_route route() const { return latest_.route; }

 private:
  /// Flips in a row whose times and vblank counts agree on a period.
  struct CountedRun {
    Ns duration = 0;
    std::uint64_t vblanks = 0;
    int flips = 0;

    [[nodiscard]] double period() const {
      return static_cast<double>(duration) / static_cast<double>(vblanks);
    }
  };

  void count_vblanks(Ns interval, std::uint64_t vblanks);

  tactus_display_config config_{};
  tactus_refresh_kind refresh_kind_ = TACTUS_REFRESH_UNSTATED;
  Ns advertised_period_ = 0;
  double period_ = 0;

  Present latest_;
  int tearing_flips_left_ = 0;
  CountedRun counted_;
  bool counts_empty_vblanks_ = false;
};

}  // namespace tactus::core
