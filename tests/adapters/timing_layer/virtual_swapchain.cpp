#include "virtual_swapchain.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <utility>

#include "adapters/vulkan/device.hpp"

namespace tactus::test {

using adapters::vulkan::find_in_chain;

Ns VirtualSwapchain::present(const VkPresentInfoKHR& info) {
  Result result{.number = presents_ + 1, .queued = tactus_now()};
  for (const auto type : {VK_STRUCTURE_TYPE_PRESENT_ID_KHR, adapters::vulkan::kPresentId2Type}) {
    if (const auto* ids = find_in_chain<VkPresentIdKHR>(info.pNext, type)) {
      result.id = ids->pPresentIds[0];
    }
  }
#ifdef VK_EXT_present_timing
  if (const auto* timings = find_in_chain<VkPresentTimingsInfoEXT>(
          info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT)) {
    result.stages = timings->pTimingInfos[0].presentStageQueries;
  }
  const bool full = results_.size() >= queue_size || timing_layer_control->timing_queue_full;
  if (result.stages != 0 && full) return kUnknown;
#endif
  ++presents_;
  const auto* times = find_in_chain<VkPresentTimesInfoGOOGLE>(
      info.pNext, VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE);
  const Ns target = times != nullptr ? static_cast<Ns>(times->pTimes[0].desiredPresentTime) : 0;
  if (target > result.queued) ++timing_layer_control->presents_with_target;
  result.flip = chain_.present(std::max(result.queued, target)).displayed;
  timing_layer_control->flips.push_back(result.flip);
  if (result.id != 0) {
    if (flips_by_id_.lower_bound(result.id) != flips_by_id_.end()) ++timing_layer_control->misuses;
    flips_by_id_[result.id] = result.flip;
  }
  if (result.stages != 0) results_.push_back(result);
  if (times != nullptr && result.number % 7 != 0) {
    result.id = times->pTimes[0].presentID;
    google_results_.push_back(result);
  }
  return std::max<Ns>(0, chain_.flip_before(3));
}

Ns VirtualSwapchain::completion(std::uint64_t id) const {
  const auto found = flips_by_id_.lower_bound(id);
  return found == flips_by_id_.end() || timing_layer_control->covered ? kUnknown : found->second;
}

/// In threes, and only once the presents after them have been made too.
bool VirtualSwapchain::released(const Result& result) const {
  return !timing_layer_control->withhold_results && result.flip <= tactus_now() &&
         result.number + 3 <= presents_ - presents_ % 3;
}

VkResult VirtualSwapchain::past_timings(std::uint32_t* count,
                                        VkPastPresentationTimingGOOGLE* timings) {
  const auto held = static_cast<std::uint32_t>(std::ranges::count_if(
      google_results_, [this](const Result& result) { return released(result); }));
  if (timings == nullptr) {
    *count = held;
    return VK_SUCCESS;
  }
  // gamescope's layer would now erase results that it does not have.
  if (*count > held || *count == 0) ++timing_layer_control->misuses;
  const std::uint32_t room = *count;
  for (*count = 0; !google_results_.empty() && released(google_results_.front()); ++*count) {
    if (*count == room) return VK_INCOMPLETE;
    const Result& result = google_results_.front();
    timings[*count] = {.presentID = static_cast<std::uint32_t>(result.id),
                       .actualPresentTime = static_cast<std::uint64_t>(result.flip)};
    google_results_.pop_front();
  }
  return VK_SUCCESS;
}

#ifdef VK_EXT_present_timing

std::uint64_t VirtualSwapchain::local_time(Ns time, std::uint64_t domain_id, VkFlags stage) {
  return static_cast<std::uint64_t>(time) + (domain_id * 3600 + stage) * kSecond;
}

VkResult VirtualSwapchain::timing_properties(VkSwapchainTimingPropertiesEXT& properties,
                                             std::uint64_t* counter) const {
  if (presents_ < 10) return VK_NOT_READY;
  properties.refreshDuration = properties.refreshInterval = TimingLayerControl::kAdvertisedNs;
  if (counter != nullptr) *counter = 1;
  return VK_SUCCESS;
}

VkResult VirtualSwapchain::time_domains(VkSwapchainTimeDomainPropertiesEXT& properties,
                                        std::uint64_t* counter) const {
  properties.timeDomainCount = 1;
  if (properties.pTimeDomains != nullptr) {
    properties.pTimeDomains[0] = VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
  }
  if (properties.pTimeDomainIds != nullptr) properties.pTimeDomainIds[0] = domain_at(presents_);
  if (counter != nullptr) *counter = domain_at(presents_);
  return VK_SUCCESS;
}

VkResult VirtualSwapchain::past_timings(VkPastPresentationTimingPropertiesEXT& past) {
  past.timingPropertiesCounter = presents_ < 10 ? 0 : 1;
  past.timeDomainsCounter = domain_at(presents_);
  const std::uint32_t room = past.presentationTimingCount;
  std::uint32_t& count = past.presentationTimingCount;
  for (count = 0; !results_.empty() && released(results_.front()); ++count) {
    if (count == room) return VK_INCOMPLETE;
    const Result& result = results_.front();
    VkPastPresentationTimingEXT& timing = past.pPresentationTimings[count];
    timing.presentId = result.id;
    timing.timeDomain = VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT;
    timing.timeDomainId = domain_at(result.number);
    timing.reportComplete = VK_TRUE;
    const std::uint32_t stage_room = std::exchange(timing.presentStageCount, 0);
    for (VkFlags stage = VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_VISIBLE_BIT_EXT; stage != 0;
         stage /= 2) {
      if ((result.stages & stage) == 0) continue;
      if (timing.presentStageCount == stage_room) {
        ++timing_layer_control->misuses;
        break;
      }
      const bool first = stage == VK_PRESENT_STAGE_QUEUE_OPERATIONS_END_BIT_EXT;
      const std::uint64_t time =
          local_time(first ? result.queued : result.flip, timing.timeDomainId, stage);
      timing.pPresentStages[timing.presentStageCount++] = {
          stage, first || result.number % 7 != 0 ? time : 0};
    }
    results_.pop_front();
  }
  return VK_SUCCESS;
}

#endif

}  // namespace tactus::test
