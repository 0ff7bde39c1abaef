#pragma once

#include <tactus/pacer.h>

#include "core/time.hpp"

namespace tactus::core {

struct Flip {
  Ns wait;       ///< From ready to displayed.
  Ns interval;   ///< Since the previous flip.
  bool on_grid;  ///< It fitted the vsync clock.
};

/// Tells the kinds of display apart by how flips follow ready frames, and learns what matters on
/// those without a grid: the ceiling on the rate, and the delay of a flip that nothing holds back.
class FlipClassifier {
 public:
  void observe(const Flip& flip);

  /// Takes the display to be variable, with this shortest period, until flips say otherwise.
  void assume_ceiling(double period) { ceiling_ = held_at_ = period; }

  /// TACTUS_DISPLAY_AUTO until there is evidence.
  [[nodiscard]] tactus_display_kind kind() const;
  /// The shortest interval between flips, or 0 if none has been met.
  [[nodiscard]] double ceiling() const { return ceiling_; }
  [[nodiscard]] bool ceiling_disproved() const { return ceiling_ < 0.9 * held_at_; }
  [[nodiscard]] double delay() const { return delay_; }

 private:
  void vote(const Flip& flip);
  void learn_ceiling(const Flip& flip);

  int votes_for_fixed_ = 0;
  double ceiling_ = 0;
  double held_at_ = 0;  ///< The ceiling when it last held a frame back.
  double delay_ = 0;
  Flip previous_{};
};

}  // namespace tactus::core
