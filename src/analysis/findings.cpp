#include "analysis/findings.hpp"

namespace tactus::analysis {

std::vector<Finding> diagnose(const Run& run, const Series& series, const Metrics& /*metrics*/) {
  if (!run.sampled) return {};
  return {{.id = "sampled-log",
           .frames = {0, series.size() - 1},
           .title = "The log holds samples, not every frame",
           .summary = "Only the average frame rate can be measured from it.",
           .remedy = "Record again with log_interval=0."}};
}

}  // namespace tactus::analysis
