#include "tools/whatif/capture_model.hpp"

#include <fmt/format.h>

#include "tools/analysis/refresh.hpp"

namespace tactus::whatif {

CaptureModel::CaptureModel(const Run& run) : sample_(run), recorded_(figures_of(sample_.series)) {
  if (what_is_missing(sample_, recorded_) != nullptr) return;
  const analysis::Refresh refresh = analysis::find_refresh(run, analysis::derive_series(run));
  fit_ = best_fit(sample_, *recorded_, refresh.kind, refresh.period_ms.value_or(0) * 1e6);
}

std::string CaptureModel::check(const sim::Settings& settings) const {
  if (!recorded_) return "The capture holds no latency to check this engine and display against.";
  sim::Settings unpaced{.engine = settings.engine, .display = settings.display};
  unpaced.workload.captured = sample_.work();
  if (unpaced.workload.captured->empty()) return "The capture holds too little work to check.";
  const Fit replayed = replay(unpaced, *recorded_);
  return fmt::format(
      "The capture recorded {:.1f} ms of latency at {:.1f} fps. With its work unchanged and "
      "unpaced, this engine and display give {:.1f} ms at {:.1f} fps{}",
      recorded_->latency_ms, recorded_->displayed_fps, replayed.figures.latency_ms,
      replayed.figures.displayed_fps,
      replayed.close()
          ? ", so they reproduce it."
          : ". That contradicts the capture, so compare the modes with each other, and "
            "not with the recording.");
}

}  // namespace tactus::whatif
