#include "adapters/common/reporter.hpp"

namespace tactus::adapters {

void Reporter::presented(Ns now) {
  // Both must pass, so that neither a loading screen nor a very fast loop condemns a source.
  constexpr int kPatientPresents = 20;
  constexpr Ns kPatience = 500 * kMillisecond;
  if (heard_ || overdue_) return;
  if (!known(first_present_)) first_present_ = now;
  overdue_ = ++unanswered_ > kPatientPresents && now - first_present_ > kPatience;
}

void Reporter::displayed(std::uint64_t frame, Ns time) {
  if (!known(time)) return;
  heard_ = true;
  if (frame != 0) tactus_report_displayed(pacer_.get(), frame, time);
}

void Reporter::discarded(std::uint64_t frame) {
  heard_ = true;
  if (frame != 0) tactus_report_discarded(pacer_.get(), frame);
}

void Reporter::advertised(Ns refresh_period) {
  if (refresh_period < kShortestRefresh || refresh_period > kLongestRefresh) refresh_period = 0;
  if (refresh_period_.exchange(refresh_period) != refresh_period && refresh_period != 0) {
    tactus_report_refresh(pacer_.get(), refresh_period);
  }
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
