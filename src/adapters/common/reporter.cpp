#include "adapters/common/reporter.hpp"

namespace tactus::adapters {

void Reporter::presented(Ns now) {
  if (!heard_) overdue_ = unanswered_.presented(now);
}

void Reporter::report(tactus_presentation presentation) {
  if (presentation.discarded == 0 && !known(presentation.display_ns)) return;
  heard_ = true;
  if (presentation.frame_id == 0) return;
  const Image image = Image::unpack(presentation.frame_id);
  presentation.frame_id = image.frame;
  presentation.generated = image.generated ? 1 : 0;
  presentation.image = image.generated ? image.index : 0;
  presentation.mode = mode_;
  presentation.refresh_kind = refresh_kind_;
  presentation.refresh_period_ns = refresh_period_;
  tactus_report_presentation(pacer_.get(), &presentation);
}

void Reporter::advertised(Ns refresh_period, tactus_refresh_kind kind) {
  const bool possible = refresh_period >= kShortestRefresh && refresh_period <= kLongestRefresh;
  // A source that has never given a rate must not withdraw one that the program gave.
  if (!possible && kind != TACTUS_REFRESH_VARIABLE) {
    kind = refresh_kind_ == TACTUS_REFRESH_UNSTATED ? TACTUS_REFRESH_UNSTATED
                                                    : TACTUS_REFRESH_WITHDRAWN;
  }
  refresh_period_ = possible ? refresh_period : 0;
  refresh_kind_ = kind;
}

tactus_adapter_status Reporter::status() const {
  if (lost_) return no_source(TACTUS_ERROR_NO_DISPLAY);
  if (overdue_ && !heard_) return no_source(silence_);
  tactus_adapter_status status = no_source(TACTUS_OK);
  status.source = source_;
  status.refresh_period_ns = refresh_period_;
  return status;
}

}  // namespace tactus::adapters

const char* tactus_source_name(tactus_source source) {
  switch (source) {
    case TACTUS_SOURCE_PRESENT_TIMING:
      return "VK_EXT_present_timing";
    case TACTUS_SOURCE_DISPLAY_TIMING:
      return "VK_GOOGLE_display_timing";
    case TACTUS_SOURCE_WAYLAND:
      return "wp_presentation";
    case TACTUS_SOURCE_X11:
      return "X11 Present";
    case TACTUS_SOURCE_PRESENT_WAIT:
      return "VK_KHR_present_wait";
    case TACTUS_SOURCE_DXGI:
      return "IDXGISwapChain::GetFrameStatistics";
    default:
      return "none";
  }
}
