#pragma once

#include <array>

#include "library/core/plan/tuning.hpp"

namespace tactus::core {

/// Keeps a histogram of a forecast's errors, and finds the slack that costs least against them.
///
/// Each error is divided by the "scale", the typical error at its time. So the slack tightens in a
/// calm scene and widens in a busy one at once, without waiting to collect that scene's own spikes.
/// All times are in nanoseconds.
class SlackLearner {
 public:
  SlackLearner();

  /// A positive error means that the frame, whose work is given, needed more time than forecast.
  void observe(double error, double work);

  /// The slack that minimises slack + miss_cost x P(error > slack). It lets a spike go if covering
  /// it on every frame would cost more than the misses do.
  [[nodiscard]] double cheapest_slack(double miss_cost);

  /// The slack that the error exceeds with the given probability.
  [[nodiscard]] double slack_exceeded_with(double probability) const;

 private:
  void update_scale(double error, double work);

  double quick_mean_error_ = 0;
  double slow_mean_error_ = 0;
  double mean_work_ = 0;
  double scale_ = tuning::slack::kFirstScaleNs;
  double observed_ = 0;
  std::array<float, tuning::slack::kBins> share_above_{};  ///< Of errors, for each bin's edge.

  // The last answer of cheapest_slack, which is asked several times a frame.
  double cached_miss_cost_ = 0;
  double cached_slack_ = 0;
};

}  // namespace tactus::core
