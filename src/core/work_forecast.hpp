#pragma once

#include <array>

#include "core/frame_log.hpp"
#include "core/regression.hpp"

namespace tactus::core {

/// Forecasts one stage's own work: a level that ignores spikes and follows steps, plus a regression
/// that learns patterns from frame to frame and how much of an upstream surprise carries over.
class WorkForecast {
 public:
  /// `upstream_surprise` is by how much the earlier stages overran in the same frame.
  void observe(FrameId id, double work, double upstream_surprise);

  /// Call it for unreported frames in order: each forecast stands in for its frame in the next.
  double predict(FrameId id, double upstream_surprise);

  /// By how much a frame overran its forecast; 0 if it has not been observed.
  [[nodiscard]] double surprise(FrameId id) const {
    const Past& past = history_[id % kHistory];
    return past.observed == id ? past.surprise : 0;
  }

  [[nodiscard]] FrameId newest() const { return newest_; }
  [[nodiscard]] double level() const { return level_; }
  /// The size of a typical error.
  [[nodiscard]] double spread() const { return spread_; }

 private:
  static constexpr std::size_t kLags = 8;
  static constexpr std::size_t kHistory = 64;
  using Model = Regression<kLags + 4>;

  struct Past {
    FrameId observed = 0;
    double work = 0;  ///< With spikes clipped; or the forecast, until the frame is observed.
    double surprise = 0;
  };

  [[nodiscard]] Model::Inputs inputs(FrameId id, double upstream_surprise) const;
  void follow_step(FrameId id, double work);
  void restart(FrameId id, double work);

  FrameId newest_ = 0;
  double level_ = 0;
  double slow_level_ = 0;
  double spread_ = 0;
  double swing_ = 1;                ///< The typical distance from the level, patterns included.
  std::array<double, 3> latest_{};  ///< Unclipped.
  Model model_;
  std::array<Past, kHistory> history_{};
};

}  // namespace tactus::core
