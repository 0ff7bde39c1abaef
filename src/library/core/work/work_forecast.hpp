#pragma once

#include <array>

#include "library/core/logged_frame.hpp"
#include "library/core/work/heavy_frame_pattern.hpp"

namespace tactus::core {

/// Forecasts one stage's own work as the sum of three parts:
///
/// - a level, which ignores spikes and jumps at a step;
/// - the extra work of a heavy frame that comes round regularly;
/// - a regression on the last few frames, and on how this frame's earlier stages went.
///
/// An "overrun" is how much longer than its forecast a stage took. It may be negative.
class WorkForecast {
 public:
  /// `upstream_overrun` is that of the earlier stages in the same frame.
  void observe(FrameId id, Ns measured, Ns upstream_overrun);

  /// Call it for unreported frames in order: each forecast stands in for its frame in the next.
  Ns predict(FrameId id, Ns upstream_overrun) {
    if (id <= newest_) return to_ns(level_ + pattern_.extra_work(id));  // Its report was lost.
    const Past& past = history_[id % kHistoryFrames];
    if (id > forecast_until_ || past.assumed_upstream_overrun != upstream_overrun) {
      forecast(id, upstream_overrun);
    }
    return past.forecast;
  }

  /// 0 if the frame has not been observed.
  [[nodiscard]] Ns overrun(FrameId id) const {
    return id <= newest_ ? history_[id % kHistoryFrames].overrun : 0;
  }

  [[nodiscard]] FrameId newest() const { return newest_; }
  [[nodiscard]] double level() const { return level_; }
  [[nodiscard]] const HeavyFramePattern& pattern() const { return pattern_; }
  [[nodiscard]] Ns typical_error() const { return static_cast<Ns>(typical_error_); }

 private:
  static constexpr std::size_t kInputFrames = 8;
  static constexpr std::size_t kHistoryFrames = 64;
  /// Those frames' distances from the level, the upstream overrun, the previous frame's
  /// overrun, and the usual excess at this point of a cycle.
  using Inputs = std::array<double, kInputFrames + 3>;

  struct Past {
    /// Less the pattern's part, and with spikes clipped. Until the frame is observed, its forecast.
    double work = 0;
    Ns overrun = 0;
    Ns forecast = 0;
    Ns assumed_upstream_overrun = 0;
  };

  [[nodiscard]] Inputs inputs(FrameId id, Ns upstream_overrun) const;
  void forecast(FrameId id, Ns upstream_overrun);
  /// Returns the error that the weights gave before.
  double train_weights(const Inputs& inputs, double work);
  void follow_step(FrameId id, double work);
  void restart_at(FrameId id, double level);

  FrameId newest_ = 0;
  FrameId forecast_until_ = 0;  ///< The forecasts up to here are current.
  double level_ = 0;
  double deviation_ = 0;  ///< The mean distance of frames from the level.
  double typical_error_ = 0;
  double extra_weight_gain_ = 0;
  std::array<double, 3> latest_work_{};  ///< Not clipped.
  Inputs weights_{};
  std::array<Past, kHistoryFrames> history_{};
  HeavyFramePattern pattern_;
};

}  // namespace tactus::core
