#pragma once

#include <array>

#include "library/core/frame_log.hpp"

namespace tactus::core {

/// Forecasts one stage's own work: a level that ignores spikes and follows steps, plus a regression
/// that learns patterns from frame to frame and how much of an upstream surprise carries over.
class WorkForecast {
 public:
  /// `upstream_surprise` is by how much the earlier stages overran in the same frame.
  void observe(FrameId id, Ns measured, Ns upstream_surprise);

  /// Call it for unreported frames in order: each forecast stands in for its frame in the next.
  Ns predict(FrameId id, Ns upstream_surprise) {
    if (id <= newest_) return to_ns(level_);  // Its report was lost.
    const Past& past = history_[id % kHistory];
    if (id > forecast_until_ || past.assumed != upstream_surprise) forecast(id, upstream_surprise);
    return past.forecast;
  }

  /// By how much a frame overran its forecast; 0 if it has not been observed.
  [[nodiscard]] Ns surprise(FrameId id) const {
    return id <= newest_ ? history_[id % kHistory].surprise : 0;
  }

  [[nodiscard]] FrameId newest() const { return newest_; }
  [[nodiscard]] double level() const { return level_; }
  /// The size of a typical error.
  [[nodiscard]] Ns spread() const { return spread_; }

 private:
  static constexpr std::size_t kLags = 8;
  static constexpr std::size_t kHistory = 64;
  using Inputs = std::array<double, kLags + 2>;

  struct Past {
    double work = 0;  ///< With spikes clipped; or the forecast, until the frame is observed.
    Ns surprise = 0;
    Ns forecast = 0;
    Ns assumed = 0;  ///< The upstream surprise that the forecast was made with.
  };

  [[nodiscard]] Inputs inputs(FrameId id, Ns upstream_surprise) const;
  void forecast(FrameId id, Ns upstream_surprise);
  void follow_step(FrameId id, double work);
  void restart(FrameId id, double work);

  FrameId newest_ = 0;
  FrameId forecast_until_ = 0;  ///< The forecasts up to here are current.
  double level_ = 0;
  double swing_ = 0;  ///< The typical distance from the level, patterns included.
  Ns spread_ = 0;
  double haste_ = 0;                ///< Extra learning rate, which fades.
  std::array<double, 3> latest_{};  ///< Unclipped.
  Inputs weights_{};
  std::array<Past, kHistory> history_{};
};

}  // namespace tactus::core
