#pragma once

#include <array>

#include "core/frame_log.hpp"

namespace tactus::core {

/// Forecasts one stage's own work: a level that ignores spikes and follows steps, plus a regression
/// that learns patterns from frame to frame and how much of an upstream surprise carries over.
class WorkForecast {
 public:
  /// `upstream_surprise` is by how much the stage before overran in the same frame.
  void observe(FrameId id, double work, double upstream_surprise);

  /// Call it for unreported frames in order: each forecast stands in for its frame in the next.
  double predict(FrameId id, double upstream_surprise);

  /// By how much a frame overran its forecast; 0 if it has not been observed.
  [[nodiscard]] double surprise(FrameId id) const;

  [[nodiscard]] FrameId newest() const { return newest_; }
  [[nodiscard]] double level() const { return level_; }
  /// The size of a typical error.
  [[nodiscard]] double spread() const { return spread_; }

 private:
  static constexpr std::size_t kLags = 8;
  static constexpr std::size_t kHistory = 64;
  using Features = std::array<double, kLags + 1>;

  struct Past {
    FrameId observed = 0;
    double work = 0;  ///< With spikes clipped; or the forecast, until the frame is observed.
    double surprise = 0;
  };

  [[nodiscard]] Features features(FrameId id, double upstream_surprise) const;
  [[nodiscard]] double evaluate(const Features& features) const;
  void restart(FrameId id, double work);

  FrameId newest_ = 0;
  double level_ = 0;
  double spread_ = 0;
  double swing_ = 0;                ///< The typical distance from the level, patterns included.
  std::array<double, 3> latest_{};  ///< Unclipped.
  Features weights_{};
  std::array<Past, kHistory> history_{};
};

}  // namespace tactus::core
