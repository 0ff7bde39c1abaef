#pragma once

#include <tactus/pacer.h>

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::core {

struct Flip {
  Ns wait;       ///< From ready to displayed; kUnknown if the GPU is not reported.
  Ns interval;   ///< Since the previous flip; kUnknown if that is.
  bool on_grid;  ///< It fitted the vsync clock.
  bool skipped;  ///< And that clock had a vblank between the two flips.
};

/// Tells the kinds of display apart by how flips follow ready frames, and learns what matters on
/// those without a grid: the ceiling on the rate, and the delay of a flip that nothing holds back.
class FlipClassifier {
 public:
  /// If the window system says that the rate is steady, it takes firmer evidence to doubt that.
  void observe(const Flip& flip, bool said_to_be_steady);

  /// The display is variable. Takes this as its shortest period, or 0, until flips say otherwise.
  void assume_ceiling(double period) {
    has_ceiling_ = true;
    ceiling_ = period;
  }
  void forget_ceiling() { ceiling_ = 0; }

  /// TACTUS_DISPLAY_AUTO until there is evidence.
  [[nodiscard]] tactus_display_kind kind() const;
  /// The shortest interval between flips, or 0 if none has been met.
  [[nodiscard]] double ceiling() const { return ceiling_; }
  /// With a margin for its jitter, since at the ceiling each late flip loses time for good.
  [[nodiscard]] double delay() const { return delay_ + (ceiling_ > 0 ? 2 * jitter_ : 0); }

 private:
  void vote(const Flip& flip, bool said_to_be_steady);
  void vote_by_grid_alone(bool on_grid);
  void add_votes(int votes);
  void learn_ceiling(const Flip& flip);

  int votes_for_fixed_ = 0;
  Flip previous_{kUnknown, kUnknown};
  int same_delays_ = 0;       ///< Flips in a row that kept their delay while the interval varied.
  std::uint16_t strays_ = 0;  ///< A bit for each recent flip off the grid.
  int fits_ = 0;
  int fits_needed_ = 8;

  bool has_ceiling_ = false;
  double ceiling_ = 0;
  double doubt_ = 0;  ///< Raised by each flip that does not fit the ceiling.
  double delay_ = 0;
  double jitter_ = 0;
};

}  // namespace tactus::core
