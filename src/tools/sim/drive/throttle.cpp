#include "tools/sim/drive/throttle.hpp"

#include <stdexcept>

namespace tactus::sim {

PacerThrottle::PacerThrottle(const tactus_pacer_config& config) : pacer_(config) {
  if (!pacer_) throw std::invalid_argument(tactus_result_message(pacer_.result()));
}

Ns PacerThrottle::next_start(Ns now) {
  return tactus_next_start(pacer(), now);
}

tactus_frame PacerThrottle::begin_frame(Ns now) {
  return tactus_begin_frame(pacer(), now);
}

void PacerThrottle::report(const Report& report) {
  switch (report.kind) {
    case Report::kSpan:
      return tactus_report_span(pacer(), report.frame_id, report.stage, report.begin, report.end);
    case Report::kStage:
      return tactus_report_stage(pacer(), report.frame_id, report.stage, report.begin, report.end);
    case Report::kPresent:
      return tactus_report_present(pacer(), report.frame_id, report.begin, report.end);
    case Report::kDisplayed:
      return tactus_report_displayed(pacer(), report.frame_id, report.end);
    case Report::kDiscarded:
      return tactus_report_discarded(pacer(), report.frame_id);
    case Report::kGenerated:
      return tactus_report_generated(pacer(), report.frame_id, report.image, report.end);
    case Report::kVblank:
      return tactus_report_vblank(pacer(), report.end);
  }
}

}  // namespace tactus::sim
