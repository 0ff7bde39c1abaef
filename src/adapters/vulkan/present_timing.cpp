// Display times from VK_EXT_present_timing, where the headers have it.

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <span>

#include "adapters/common/fifo.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/program_reports.hpp"
#include "adapters/vulkan/source.hpp"
#include "library/platform/other_clock.hpp"

namespace tactus::adapters::vulkan {

#ifdef VK_EXT_present_timing

namespace {

/// Best first. Those before the local ones need no calibration.
constexpr std::array kTimeDomains{
#ifndef _WIN32
    VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR, VK_TIME_DOMAIN_CLOCK_MONOTONIC_RAW_KHR,
#endif
    VK_TIME_DOMAIN_SWAPCHAIN_LOCAL_EXT, VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT};

Ns from_local_clock(const Target& target, VkFlags stage, const VkPastPresentationTimingEXT& result,
                    std::uint64_t time) {
  const VkSwapchainCalibratedTimestampInfoEXT clock{
      VK_STRUCTURE_TYPE_SWAPCHAIN_CALIBRATED_TIMESTAMP_INFO_EXT, nullptr, target.swapchain, stage,
      result.timeDomainId};
  bool readable = true;
  // On a clock that starts at `time`, the offset is the answer.
  const Ns converted = platform::offset_from([&] {
    const auto now = target.vk.read_clock(result.timeDomain, &clock);
    readable = readable && now.has_value();
    return static_cast<Ns>(now.value_or(time) - time);
  });
  return readable ? converted : kUnknown;
}

/// A stage's time is 0 if it is not available, which does not say that the frame was discarded.
Ns display_time(const Target& target, VkFlags stage, const VkPastPresentationTimingEXT& result) {
  const std::span stages(result.pPresentStages, result.presentStageCount);
  const auto shown = std::ranges::find(stages, stage, &VkPresentStageTimeEXT::stage);
  if (shown == stages.end() || shown->time == 0) return kUnknown;
  // The driver may have fallen back to a domain that we did not ask for.
  switch (result.timeDomain) {
#ifndef _WIN32
    case VK_TIME_DOMAIN_CLOCK_MONOTONIC_KHR:
      return static_cast<Ns>(shown->time);
    case VK_TIME_DOMAIN_CLOCK_MONOTONIC_RAW_KHR:
      return platform::from_clock(CLOCK_MONOTONIC_RAW, static_cast<Ns>(shown->time));
#endif
    case VK_TIME_DOMAIN_SWAPCHAIN_LOCAL_EXT:
    case VK_TIME_DOMAIN_PRESENT_STAGE_LOCAL_EXT:
      return from_local_clock(target, stage, result, shown->time);
    default:
      return kUnknown;
  }
}

/// Best first.
constexpr std::array<VkFlags, 2> kDisplayStages{VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_OUT_BIT_EXT,
                                                VK_PRESENT_STAGE_IMAGE_FIRST_PIXEL_VISIBLE_BIT_EXT};

class PresentTiming final : public Source {
 public:
  PresentTiming(const Target& target, const TimingSupport& support)
      : vk_(target.vk),
        swapchain_(target.swapchain),
        support_(support),
        reporter_(target.pacer, TACTUS_SOURCE_PRESENT_TIMING, TACTUS_ERROR_NO_DISPLAY_TIMES) {
    // The first stage always has a time, so every request has a result, which frees its place.
    request_.presentStageQueries =
        VK_PRESENT_STAGE_QUEUE_OPERATIONS_END_BIT_EXT | support.display_stage;
  }

  bool start() {
    return vk_.vkSetSwapchainPresentTimingQueueSizeEXT(vk_.handle, swapchain_, kQueueSize) ==
               VK_SUCCESS &&
           choose_time_domain();
  }

  void before_present(Present& present) override {
    reporter_.set_mode(present.mode);
    collect();
    reporter_.presented(tactus_now());
    // A present fails if its result would not fit in the driver's queue.
    asking_ = present.can_extend() && !asked_.full();
    if (!asking_) return;
    if (vk_.abilities.own_present_ids && support_.has_ids) {
      id_ = present.number;
      prepend(present.info, ids_);
    } else {
      id_ = present.program_id<VkPresentId2KHR>(VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR);
    }
    prepend(present.info, requests_);
  }

  void after_present(const Present& present, bool queued) override {
    if (!queued) return;
    if (asking_) asked_.push({id_, present.frame});
    collect();
  }

  [[nodiscard]] tactus_adapter_status status() const override { return reporter_.status(); }

 private:
  struct Asked {
    std::uint64_t id;  ///< 0 if the present had none.
    std::uint64_t frame;
  };
  static constexpr std::uint32_t kQueueSize = 32;

  bool choose_time_domain() {
    std::array<VkTimeDomainKHR, 16> domains{};
    std::array<std::uint64_t, 16> ids{};
    VkSwapchainTimeDomainPropertiesEXT offer{VK_STRUCTURE_TYPE_SWAPCHAIN_TIME_DOMAIN_PROPERTIES_EXT,
                                             nullptr, domains.size(), domains.data(), ids.data()};
    if (vk_.vkGetSwapchainTimeDomainPropertiesEXT(vk_.handle, swapchain_, &offer,
                                                  &domains_version_) < 0) {
      return false;
    }
    const auto offered = std::span(domains).first(offer.timeDomainCount);
    for (const VkTimeDomainKHR domain : kTimeDomains) {
      const auto found = std::ranges::find(offered, domain);
      if (found == offered.end()) continue;
      request_.timeDomainId = ids[static_cast<std::size_t>(found - offered.begin())];
      return true;
    }
    return false;
  }

  void read_refresh() {
    VkSwapchainTimingPropertiesEXT timing{VK_STRUCTURE_TYPE_SWAPCHAIN_TIMING_PROPERTIES_EXT};
    std::uint64_t version = 0;
    if (vk_.vkGetSwapchainTimingPropertiesEXT(vk_.handle, swapchain_, &timing, &version) !=
        VK_SUCCESS) {
      return;
    }
    refresh_version_ = version;
    tactus_refresh_kind kind = TACTUS_REFRESH_ADVERTISED;
    if (timing.refreshInterval == timing.refreshDuration) kind = TACTUS_REFRESH_FIXED;
    if (timing.refreshInterval == UINT64_MAX) kind = TACTUS_REFRESH_VARIABLE;
    reporter_.advertised(static_cast<Ns>(timing.refreshDuration), kind);
  }

  /// With no flags, results are complete and in the order presented.
  void collect() {
    if (asked_.empty()) return;
    constexpr std::uint32_t kBatch = 8;
    std::array<std::array<VkPresentStageTimeEXT, 2>, kBatch> stages{};
    std::array<VkPastPresentationTimingEXT, kBatch> results{};
    for (std::size_t i = 0; i < kBatch; ++i) {
      results[i] = {.sType = VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_EXT,
                    .presentStageCount = 2,
                    .pPresentStages = stages[i].data()};
    }
    const VkPastPresentationTimingInfoEXT query{VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_INFO_EXT,
                                                nullptr, 0, swapchain_};
    VkPastPresentationTimingPropertiesEXT past{
        .sType = VK_STRUCTURE_TYPE_PAST_PRESENTATION_TIMING_PROPERTIES_EXT,
        .presentationTimingCount = kBatch,
        .pPresentationTimings = results.data()};
    if (vk_.vkGetPastPresentationTimingEXT(vk_.handle, &query, &past) < 0) return;
    if (past.timingPropertiesCounter != refresh_version_) read_refresh();
    if (past.timeDomainsCounter != domains_version_) choose_time_domain();
    for (const auto& result : std::span(results).first(past.presentationTimingCount)) {
      if (result.reportComplete == VK_FALSE) break;
      reporter_.report(
          {.frame_id = take_frame(result.presentId),
           .display_ns = display_time({nullptr, vk_, swapchain_}, support_.display_stage, result)});
    }
  }

  /// 0 if we did not ask about this present.
  std::uint64_t take_frame(std::uint64_t id) {
    while (!asked_.empty() && asked_.front().id < id) asked_.pop();
    return !asked_.empty() && asked_.front().id == id ? asked_.pop().frame : 0;
  }

  const Device& vk_;
  VkSwapchainKHR swapchain_;
  TimingSupport support_;
  Reporter reporter_;
  Fifo<Asked, kQueueSize> asked_;
  bool asking_ = false;
  std::uint64_t domains_version_ = 0;
  std::optional<std::uint64_t> refresh_version_;
  std::uint64_t id_ = 0;
  VkPresentId2KHR ids_{VK_STRUCTURE_TYPE_PRESENT_ID_2_KHR, nullptr, 1, &id_};
  VkPresentTimingInfoEXT request_{VK_STRUCTURE_TYPE_PRESENT_TIMING_INFO_EXT};
  VkPresentTimingsInfoEXT requests_{VK_STRUCTURE_TYPE_PRESENT_TIMINGS_INFO_EXT, nullptr, 1,
                                    &request_};
};

}  // namespace

TimingSupport timing_support(const Device& vk, VkSurfaceKHR surface) {
  if (!vk.abilities.present_timing) return {};
  VkSurfaceCapabilitiesPresentId2KHR ids{VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_PRESENT_ID_2_KHR};
  VkPresentTimingSurfaceCapabilitiesEXT timing{
      VK_STRUCTURE_TYPE_PRESENT_TIMING_SURFACE_CAPABILITIES_EXT, &ids};
  VkSurfaceCapabilities2KHR all{VK_STRUCTURE_TYPE_SURFACE_CAPABILITIES_2_KHR, &timing};
  const VkPhysicalDeviceSurfaceInfo2KHR info{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SURFACE_INFO_2_KHR,
                                             nullptr, surface};
  if (vk.instance.vkGetPhysicalDeviceSurfaceCapabilities2KHR(vk.instance.config.physical_device,
                                                             &info, &all) != VK_SUCCESS ||
      timing.presentTimingSupported == VK_FALSE) {
    return {};
  }
  for (const VkFlags stage : kDisplayStages) {
    if ((timing.presentStageQueries & stage) == 0) continue;
    TimingSupport support{stage, ids.presentId2Supported == VK_TRUE,
                          VK_SWAPCHAIN_CREATE_PRESENT_TIMING_BIT_EXT};
    if (support.has_ids) support.swapchain_flags |= VK_SWAPCHAIN_CREATE_PRESENT_ID_2_BIT_KHR;
    return support;
  }
  return {};
}

std::unique_ptr<Source> present_timing_source(const Target& target, const TimingSupport& support) {
  if (support.display_stage == 0) return nullptr;
  auto source = std::make_unique<PresentTiming>(target, support);
  return source->start() ? std::move(source) : nullptr;
}

void report_present_timings(const Target& target, const void* properties, ProgramReports& reports) {
  const auto& past = *static_cast<const VkPastPresentationTimingPropertiesEXT*>(properties);
  if (past.pPresentationTimings == nullptr) return;
  for (const auto& result : std::span(past.pPresentationTimings, past.presentationTimingCount)) {
    if (result.pPresentStages == nullptr) continue;
    for (const VkFlags stage : kDisplayStages) {
      reports.report(result.presentId, display_time(target, stage, result));
    }
  }
}

#else

void report_present_timings(const Target& /*target*/, const void* /*properties*/,
                            ProgramReports& /*reports*/) {}

TimingSupport timing_support(const Device& /*vk*/, VkSurfaceKHR /*surface*/) {
  return {};
}

std::unique_ptr<Source> present_timing_source(const Target& /*target*/,
                                              const TimingSupport& /*support*/) {
  return nullptr;
}

#endif

}  // namespace tactus::adapters::vulkan
