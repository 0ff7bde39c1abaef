#pragma once

#include <vulkan/vulkan_core.h>

#include <deque>
#include <map>

#include "adapters/model/swap_chain.hpp"
#include "control.hpp"

namespace tactus::test {

/// A swapchain's presents on the virtual display, told through each extension as badly as its
/// specification allows: late, in batches, with gaps, and on clocks of its own that change.
/// The control's mutex guards it.
class VirtualSwapchain {
 public:
  /// Returns when the call should return, to keep the queue short; kUnknown to refuse the present.
  Ns present(const VkPresentInfoKHR& info);

  /// When a wait for this id ends; kUnknown if it does not.
  [[nodiscard]] Ns completion(std::uint64_t id) const;

  VkResult past_timings(std::uint32_t* count, VkPastPresentationTimingGOOGLE* timings);

  bool retired = false;

#ifdef VK_EXT_present_timing
  std::uint32_t queue_size = 0;
  VkResult timing_properties(VkSwapchainTimingPropertiesEXT& properties,
                             std::uint64_t* counter) const;
  VkResult time_domains(VkSwapchainTimeDomainPropertiesEXT& properties,
                        std::uint64_t* counter) const;
  VkResult past_timings(VkPastPresentationTimingPropertiesEXT& past);
  /// A time on tactus_now()'s clock, in a domain that is local to a stage.
  static std::uint64_t local_time(Ns time, std::uint64_t domain_id, VkFlags stage);
#endif

 private:
  struct Result {
    std::uint64_t number;  ///< Of the present, from 1.
    std::uint64_t id;
    Ns queued;
    Ns flip;
    VkFlags stages;
  };

  [[nodiscard]] bool released(const Result& result) const;
  /// The window moves to another display, with another clock, after this many presents.
  static std::uint64_t domain_at(std::uint64_t number) { return number < 25 ? 7 : 8; }

  model::SwapChain chain_{{.period_ns = TimingLayerControl::kPeriodNs}, /*composed=*/false};
  std::uint64_t presents_ = 0;
  std::map<std::uint64_t, Ns> flips_by_id_;
  std::deque<Result> google_results_;
  std::deque<Result> results_;
};

}  // namespace tactus::test
