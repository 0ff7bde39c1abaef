#include "adapters/vulkan/swapchain.hpp"

#include "adapters/common/reporter.hpp"
#include "adapters/common/window_feedback.hpp"

namespace tactus::adapters::vulkan {
namespace {

class WindowSource final : public Source {
 public:
  WindowSource(const Target& target, const tactus_window& window) : window_(target.pacer, window) {
    window_.set_present_mode(target.mode);
  }

  void before_present(Present& present) override { window_.before_present(present.frame); }
  void after_present(const Present& /*present*/, bool queued) override {
    if (!queued) window_.present_failed();
  }
  [[nodiscard]] tactus_adapter_status status() const override { return window_.status(); }

 private:
  WindowFeedback window_;
};

}  // namespace

Swapchain::Swapchain(const Target& target, const TimingSupport& timing, const tactus_window& window)
    : target_(target) {
  const auto allowed = [&](tactus_source source) {
    return (target.vk.instance.config.disabled_sources & (1U << source)) == 0;
  };
  add(present_timing_source(target, timing));
  add(display_timing_source(target));
  if (window.wayland_surface != nullptr ? allowed(TACTUS_SOURCE_WAYLAND)
                                        : window.x11_window != 0 && allowed(TACTUS_SOURCE_X11)) {
    add(std::make_unique<WindowSource>(target, window));
  }
  if (allowed(TACTUS_SOURCE_PRESENT_WAIT)) add(present_wait_source(target));
}

void Swapchain::add(std::unique_ptr<Source> source) {
  if (source == nullptr) return;
  const tactus_result problem = source->status().display_problem;
  if (problem == TACTUS_OK) {
    sources_.push_back(std::move(source));
  } else {
    problem_ = problem;
  }
}

tactus_adapter_status Swapchain::status() const {
  return sources_.empty() ? no_source(problem_) : sources_.front()->status();
}

VkResult Swapchain::present(std::uint64_t frame, VkQueue queue, const VkPresentInfoKHR& info,
                            std::uint32_t index) {
  // The last source is kept, in case it answers after all.
  if (sources_.size() > 1 && status().source == TACTUS_SOURCE_NONE)
    sources_.erase(sources_.begin());
  if (sources_.empty()) return target_.vk.vkQueuePresentKHR(queue, &info);

  Source& source = *sources_.front();
  Present present{info, index, frame, ++presents_};
  source.before_present(present);
  const VkResult result = target_.vk.vkQueuePresentKHR(queue, &present.info);
  const VkResult own =
      info.pResults != nullptr && !present.can_extend() ? info.pResults[index] : result;
  source.after_present(present, own >= 0);
#ifdef VK_EXT_present_timing
  // Our request for timings must never cost the program its present.
  if (result == VK_ERROR_PRESENT_TIMING_QUEUE_FULL_EXT && present.info.pNext != info.pNext) {
    // The refused call has waited on the semaphores, and nothing will signal them again.
    VkPresentInfoKHR retry = info;
    retry.waitSemaphoreCount = 0;
    return target_.vk.vkQueuePresentKHR(queue, &retry);
  }
#endif
  return result;
}

}  // namespace tactus::adapters::vulkan
