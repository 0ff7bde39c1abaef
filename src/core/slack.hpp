#pragma once

#include <array>

#include "core/time.hpp"

namespace tactus::core {

/// The recent errors of a forecast, and the slack that costs least against them. Errors are kept in
/// units of the volatility at their time, so that the slack tightens in calm scenes and widens in
/// busy ones without waiting to collect their spikes anew.
class SlackChooser {
 public:
  SlackChooser();

  /// A positive error means that the frame needed more time than it was given.
  void observe(double error, double work);

  /// Minimises slack + miss_cost x P(error > slack). It gives up on spikes too dear to catch.
  [[nodiscard]] double against_misses(double miss_cost) const;

  /// The slack that the error exceeds with the given probability.
  [[nodiscard]] double exceeded_with(double probability) const;

  [[nodiscard]] double volatility() const;

 private:
  static constexpr std::size_t kBins = 48;

  double recent_;
  double usual_;
  double observed_ = 0;
  std::array<float, kBins> exceeding_{};  ///< The share of errors above each bin's edge.
};

}  // namespace tactus::core
