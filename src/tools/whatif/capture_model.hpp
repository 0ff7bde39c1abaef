#pragma once

#include <string>

#include "tools/whatif/fit.hpp"

namespace tactus::whatif {

/// The model that the what-if fits to a capture, for `tactus simulate` to start from.
class CaptureModel {
 public:
  explicit CaptureModel(const Run& run);

  /// Null if the capture holds too little to fit a model to.
  [[nodiscard]] const sim::Settings* fitted() const { return fit_ ? &fit_->settings : nullptr; }

  /// Says whether the capture's own work, unpaced in this engine and display, gives its figures.
  [[nodiscard]] std::string check(const sim::Settings& settings) const;

 private:
  Sample sample_;
  std::optional<Figures> recorded_;
  std::optional<Fit> fit_;
};

}  // namespace tactus::whatif
