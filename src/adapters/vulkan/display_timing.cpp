// Display times from VK_GOOGLE_display_timing.

#include <tactus/clock.h>

#include <algorithm>
#include <array>
#include <span>

#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/source.hpp"

namespace tactus::adapters::vulkan {
namespace {

class DisplayTiming final : public Source {
 public:
  explicit DisplayTiming(const Target& target)
      : target_(target),
        reporter_(target.pacer, TACTUS_SOURCE_DISPLAY_TIMING, TACTUS_ERROR_NO_DISPLAY_TIMES) {}

  void before_present(Present& present) override {
    reporter_.set_mode(present.mode);
    collect();
    const Ns now = tactus_now();
    reporter_.presented(now);
    if (now >= next_refresh_query_) read_refresh(now);
    if (!present.can_extend()) return;
    time_.presentID = static_cast<std::uint32_t>(present.number);
    time_.desiredPresentTime = static_cast<std::uint64_t>(present.not_before);
    asked_[time_.presentID % asked_.size()] = {time_.presentID, present.frame};
    prepend(present.info, times_);
  }

  void after_present(const Present& /*present*/, bool queued) override {
    if (queued) collect();
  }

  [[nodiscard]] tactus_adapter_status status() const override { return reporter_.status(); }

 private:
  struct Asked {
    std::uint32_t id;
    std::uint64_t frame;
  };

  /// Nothing announces a change.
  void read_refresh(Ns now) {
    next_refresh_query_ = now + kSecond;
    VkRefreshCycleDurationGOOGLE cycle{};
    if (target_.vk.vkGetRefreshCycleDurationGOOGLE(target_.vk.handle, target_.swapchain, &cycle) ==
        VK_SUCCESS) {
      reporter_.advertised(static_cast<Ns>(cycle.refreshDuration));
    }
  }

  /// The driver's history is limited, so a frame that is left out may still have been shown.
  void collect() {
    std::array<VkPastPresentationTimingGOOGLE, 32> results;
    const auto read = [this](std::uint32_t& count, VkPastPresentationTimingGOOGLE* into) {
      return target_.vk.vkGetPastPresentationTimingGOOGLE(target_.vk.handle, target_.swapchain,
                                                          &count, into) >= 0;
    };
    // gamescope's layer erases as many results as are asked for, even if it holds fewer.
    std::uint32_t count = 0;
    if (!read(count, nullptr) || count == 0) return;
    count = std::min<std::uint32_t>(count, results.size());
    if (!read(count, results.data())) return;
    for (const VkPastPresentationTimingGOOGLE& result : std::span(results).first(count)) {
      const Asked& asked = asked_[result.presentID % asked_.size()];
      if (asked.id != result.presentID || result.actualPresentTime == 0) continue;
      reporter_.report(
          {.frame_id = asked.frame, .display_ns = static_cast<Ns>(result.actualPresentTime)});
    }
  }

  Target target_;
  Reporter reporter_;
  std::array<Asked, 64> asked_{};
  Ns next_refresh_query_ = 0;
  VkPresentTimeGOOGLE time_{};
  VkPresentTimesInfoGOOGLE times_{VK_STRUCTURE_TYPE_PRESENT_TIMES_INFO_GOOGLE, nullptr, 1, &time_};
};

}  // namespace

std::unique_ptr<Source> display_timing_source(const Target& target) {
  if (!target.vk.abilities.display_timing) return nullptr;
  return std::make_unique<DisplayTiming>(target);
}

}  // namespace tactus::adapters::vulkan
