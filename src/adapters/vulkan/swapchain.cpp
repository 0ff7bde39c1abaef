#include "adapters/vulkan/swapchain.hpp"

#include "adapters/common/reporter.hpp"
#include "adapters/common/window_feedback.hpp"
#include "adapters/vulkan/layer_calls.hpp"

namespace tactus::adapters::vulkan {
namespace {

tactus_present_mode mode_of(VkPresentModeKHR mode) {
  switch (mode) {
    case VK_PRESENT_MODE_FIFO_KHR:
      return TACTUS_PRESENT_MODE_FIFO;
    case VK_PRESENT_MODE_FIFO_RELAXED_KHR:
      return TACTUS_PRESENT_MODE_FIFO_RELAXED;
    case VK_PRESENT_MODE_MAILBOX_KHR:
      return TACTUS_PRESENT_MODE_MAILBOX;
    case VK_PRESENT_MODE_IMMEDIATE_KHR:
      return TACTUS_PRESENT_MODE_IMMEDIATE;
    default:
      return TACTUS_PRESENT_MODE_UNKNOWN;
  }
}

/// VkSwapchainPresentModeInfoKHR, which older headers lack.
struct PresentModes {
  static constexpr auto kType = static_cast<VkStructureType>(1000275003);

  VkStructureType type;
  const void* next;
  std::uint32_t count;
  const VkPresentModeKHR* modes;
};

class WindowSource final : public Source {
 public:
  WindowSource(const Target& target, const tactus_window& window) : window_(target.pacer, window) {}

  void before_present(Present& present) override {
    window_.set_present_mode(present.mode);
    window_.before_present(present.frame);
  }
  void after_present(const Present& /*present*/, bool queued) override {
    if (!queued) window_.present_failed();
  }
  [[nodiscard]] tactus_adapter_status status() const override { return window_.status(); }

 private:
  WindowFeedback window_;
};

}  // namespace

std::optional<VkPresentModeKHR> mode_of_present(const VkPresentInfoKHR& info, std::uint32_t index) {
  const auto* chosen = find_in_chain<PresentModes>(info.pNext, PresentModes::kType);
  return chosen != nullptr ? std::optional(chosen->modes[index]) : std::nullopt;
}

Swapchain::Swapchain(const Target& target, VkPresentModeKHR mode, const TimingSupport& timing,
                     const tactus_window& window)
    : target_(target), mode_(mode) {
  const auto allowed = [&](tactus_source source) {
    return (target.vk.instance.config.disabled_sources & (1U << source)) == 0;
  };
  std::shared_ptr<Source> from_window;
  if (window.wayland_surface != nullptr ? allowed(TACTUS_SOURCE_WAYLAND)
                                        : window.x11_window != 0 && allowed(TACTUS_SOURCE_X11)) {
    from_window = std::make_shared<WindowSource>(target, window);
  }
  const Abilities& abilities = target.vk.abilities;
  if (abilities.program_timings != TACTUS_SOURCE_NONE) {
    program_timings_ = std::make_shared<ProgramReports>(target.pacer, abilities.program_timings);
  }
  if (abilities.program_waits) {
    program_waits_ = std::make_shared<ProgramReports>(target.pacer, TACTUS_SOURCE_PRESENT_WAIT);
  }

  // Best first. The program may read its results late or seldom, so exact ones of ours come before.
  add(present_timing_source(target, timing));
  add(display_timing_source(target));
  if (from_window && from_window->status().times_are_early == 0)
    add(std::exchange(from_window, {}));
  add(program_timings_);
  add(from_window);
  if (allowed(TACTUS_SOURCE_PRESENT_WAIT)) add(present_wait_source(target));
  add(program_waits_);
}

void Swapchain::add(std::shared_ptr<Source> source) {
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
                            std::uint32_t index, Ns not_before) {
  mode_ = mode_of_present(info, index).value_or(mode_);
  // The last source is kept, in case it answers after all.
  if (sources_.size() > 1 && status().source == TACTUS_SOURCE_NONE)
    sources_.erase(sources_.begin());
  if (sources_.empty()) return target_.vk.vkQueuePresentKHR(queue, &info);

  Source& source = *sources_.front();
  Present present{info,
                  index,
                  frame,
                  ++presents_,
                  hidden_vsync_ ? TACTUS_PRESENT_MODE_FIFO : mode_of(mode_),
                  not_before};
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
