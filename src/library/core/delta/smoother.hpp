#pragma once

#include <tactus/smoother.h>

#include <array>
#include <cstddef>

#include "library/base/time.hpp"
#include "library/core/delta/usual_delta.hpp"

namespace tactus::core {

/// Gives each frame the usual delta, and keeps account of how far that leaves it from real time.
class Smoother {
 public:
  /// The config must be valid.
  explicit Smoother(const tactus_smoother_config& config) : config_(config) {}

  void configure(const tactus_smoother_config& config) { config_ = config; }
  void reset() { *this = Smoother(config_); }

  Ns smooth(Ns raw);

  /// Real time less game time.
  [[nodiscard]] Ns debt() const { return debt_; }

 private:
  [[nodiscard]] Ns snapped_to_refresh(Ns delta) const;
  [[nodiscard]] Ns standing_debt() const;
  [[nodiscard]] Ns within_bounds(Ns delta, Ns raw) const;
  void shift_recent_debts(Ns change);

  tactus_smoother_config config_;
  UsualDelta usual_;
  Ns debt_ = 0;
  /// The debt at each recent frame, less what has been repaid since.
  std::array<Ns, tuning::delta::kRefillFrames + 1> recent_debts_{};
  std::size_t frame_ = 0;
};

}  // namespace tactus::core
