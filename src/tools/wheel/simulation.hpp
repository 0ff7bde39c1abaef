#pragma once

#include <deque>
#include <tactus/tactus.hpp>

#include "library/base/time.hpp"

namespace tactus::wheel {

inline constexpr int kSections = 60;
inline constexpr Ns kMostLoad = 100 * kMillisecond;

/// What the keys change.
struct Controls {
  bool paced = true;
  bool smoothed = true;
  Ns load = 0;
};

/// One frame on the graphs.
struct Sample {
  std::uint64_t frame = 0;
  Ns delta = 0;
  Ns latency = kUnknown;
};

/// The wheel turns one section a refresh, so with a perfect delta time its spokes stand still.
class Simulation {
 public:
  static constexpr std::size_t kHistory = 120;

  /// Returns the delta time that it used. A period of 0 is unknown.
  Ns advance(const tactus_frame& frame, const Controls& controls, double refresh_period_ns);

  /// Takes the latencies that have become known.
  void read_latencies(tactus_pacer* pacer);

  /// How far it has turned, in sections, below kSections.
  [[nodiscard]] double position() const { return position_; }
  [[nodiscard]] const std::deque<Sample>& history() const { return history_; }

 private:
  Ns choose_delta(const tactus_frame& frame, const Controls& controls);

  Smoother smoother_;
  Ns previous_start_ = kUnknown;
  double position_ = 0;
  std::deque<Sample> history_;
};

}  // namespace tactus::wheel
