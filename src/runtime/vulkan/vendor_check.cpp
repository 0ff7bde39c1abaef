// Compares vendor.hpp with Vulkan's own headers, where those have the extensions.

#include <cstddef>

#include "adapters/vulkan/device.hpp"
#include "runtime/vulkan/vendor.hpp"

#define TACTUS_SAME_FIELD(Ours, our_field, Theirs, their_field) \
  static_assert(sizeof(Ours) == sizeof(Theirs) &&               \
                offsetof(Ours, our_field) == offsetof(Theirs, their_field))

namespace tactus::runtime {

#ifdef VK_AMD_anti_lag
static_assert(kTypeOf<amd::Features> == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ANTI_LAG_FEATURES_AMD);
static_assert(kTypeOf<amd::Update> == VK_STRUCTURE_TYPE_ANTI_LAG_DATA_AMD);
static_assert(kTypeOf<amd::Presentation> == VK_STRUCTURE_TYPE_ANTI_LAG_PRESENTATION_INFO_AMD);
static_assert(+amd::kOff == VK_ANTI_LAG_MODE_OFF_AMD && +amd::kOn == VK_ANTI_LAG_MODE_ON_AMD);
static_assert(+amd::kPresent == VK_ANTI_LAG_STAGE_PRESENT_AMD);
TACTUS_SAME_FIELD(amd::Features, anti_lag, VkPhysicalDeviceAntiLagFeaturesAMD, antiLag);
TACTUS_SAME_FIELD(amd::Presentation, frame_index, VkAntiLagPresentationInfoAMD, frameIndex);
TACTUS_SAME_FIELD(amd::Update, max_fps, VkAntiLagDataAMD, maxFPS);
TACTUS_SAME_FIELD(amd::Update, presentation, VkAntiLagDataAMD, pPresentationInfo);
#endif

#ifdef VK_NV_low_latency2
static_assert(kTypeOf<nv::SleepMode> == VK_STRUCTURE_TYPE_LATENCY_SLEEP_MODE_INFO_NV);
static_assert(kTypeOf<nv::Sleep> == VK_STRUCTURE_TYPE_LATENCY_SLEEP_INFO_NV);
static_assert(kTypeOf<nv::SetMarker> == VK_STRUCTURE_TYPE_SET_LATENCY_MARKER_INFO_NV);
static_assert(kTypeOf<nv::GetTimings> == VK_STRUCTURE_TYPE_GET_LATENCY_MARKER_INFO_NV);
static_assert(kTypeOf<nv::FrameReport> == VK_STRUCTURE_TYPE_LATENCY_TIMINGS_FRAME_REPORT_NV);
static_assert(kTypeOf<nv::SubmissionId> == VK_STRUCTURE_TYPE_LATENCY_SUBMISSION_PRESENT_ID_NV);
static_assert(kTypeOf<nv::SwapchainLatency> == VK_STRUCTURE_TYPE_SWAPCHAIN_LATENCY_CREATE_INFO_NV);
static_assert(kTypeOf<nv::SurfaceModes> == VK_STRUCTURE_TYPE_LATENCY_SURFACE_CAPABILITIES_NV);
static_assert(+nv::kRenderStart == VK_LATENCY_MARKER_RENDERSUBMIT_START_NV);
static_assert(+nv::kPresentStart == VK_LATENCY_MARKER_PRESENT_START_NV);
static_assert(+nv::kInputSample == VK_LATENCY_MARKER_INPUT_SAMPLE_NV);
TACTUS_SAME_FIELD(nv::SleepMode, minimum_interval_us, VkLatencySleepModeInfoNV, minimumIntervalUs);
TACTUS_SAME_FIELD(nv::Sleep, value, VkLatencySleepInfoNV, value);
TACTUS_SAME_FIELD(nv::SetMarker, marker, VkSetLatencyMarkerInfoNV, marker);
TACTUS_SAME_FIELD(nv::FrameReport, times.present, VkLatencyTimingsFrameReportNV,
                  presentStartTimeUs);
TACTUS_SAME_FIELD(nv::FrameReport, times.gpu, VkLatencyTimingsFrameReportNV, gpuRenderStartTimeUs);
TACTUS_SAME_FIELD(nv::GetTimings, reports, VkGetLatencyMarkerInfoNV, pTimings);
TACTUS_SAME_FIELD(nv::SubmissionId, present_id, VkLatencySubmissionPresentIdNV, presentID);
TACTUS_SAME_FIELD(nv::SurfaceModes, modes, VkLatencySurfaceCapabilitiesNV, pPresentModes);
#endif

#ifdef VK_KHR_present_id2
static_assert(adapters::vulkan::kPresentId2Type == VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR);
TACTUS_SAME_FIELD(VkPresentIdKHR, pPresentIds, VkPresentId2KHR, pPresentIds);
#endif

}  // namespace tactus::runtime
