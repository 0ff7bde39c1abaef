#pragma once

#include <array>

#include "library/base/time.hpp"

namespace tactus::core {

/// The recent errors of a forecast, and the slack that costs least against them. Errors are kept in
/// units of the scale at their time, so that the slack tightens in calm scenes and widens in busy
/// ones without waiting to collect their spikes anew.
class SlackChooser {
 public:
  SlackChooser();

  /// A positive error means that the frame, whose work is given, needed more time than it had.
  void observe(double error, double work);

  /// Minimises slack + miss_cost x P(error > slack). It gives up on spikes too dear to catch.
  [[nodiscard]] double against_misses(double miss_cost);

  /// The slack that the error exceeds with the given probability.
  [[nodiscard]] double exceeded_with(double probability) const;

  [[nodiscard]] double scale() const { return scale_; }

 private:
  static constexpr std::size_t kBins = 48;

  void update_scale(double error, double work);

  double recent_ = 0;  ///< The mean size of errors, over a few frames and over many.
  double usual_ = 0;
  double work_ = 0;
  double scale_ = 500 * kMicrosecond;
  double observed_ = 0;
  std::size_t cheapest_bin_ = 0;
  double cheapest_at_ = -1;               ///< The value of observed_ when it was chosen.
  std::array<float, kBins> exceeding_{};  ///< The share of errors above each bin's edge.
};

}  // namespace tactus::core
