// Display times from VK_KHR_present_wait: the moments at which a waiting thread wakes.

#include <tactus/clock.h>

#include <condition_variable>
#include <mutex>

#include "adapters/common/fifo.hpp"
#include "adapters/common/reporter.hpp"
#include "adapters/vulkan/source.hpp"
#include "library/platform/thread.hpp"

namespace tactus::adapters::vulkan {
namespace {

class PresentWait final : public Source {
 public:
  explicit PresentWait(const Target& target)
      : target_(target),
        reporter_(target.pacer, TACTUS_SOURCE_PRESENT_WAIT, TACTUS_ERROR_NO_DISPLAY_TIMES),
        thread_(platform::start_thread([this] { run(); })) {}

  ~PresentWait() override {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    has_presents_.notify_one();
    thread_.join();
  }

  void before_present(Present& present) override {
    reporter_.set_mode(present.mode);
    reporter_.presented(tactus_now());
    if (target_.vk.abilities.own_present_ids && present.can_extend()) {
      id_ = present.number;
      prepend(present.info, ids_);
    } else {
      id_ = present.program_id<VkPresentIdKHR>(VK_STRUCTURE_TYPE_PRESENT_ID_KHR);
    }
  }

  void after_present(const Present& present, bool queued) override {
    if (!queued || id_ == 0) return;
    {
      const std::scoped_lock lock(mutex_);
      presents_.push({id_, present.frame});
    }
    has_presents_.notify_one();
  }

  [[nodiscard]] tactus_adapter_status status() const override { return reporter_.status(); }

 private:
  struct Queued {
    std::uint64_t id = 0;
    std::uint64_t frame = 0;
  };

  /// A covered window's present may never complete, so no wait is longer than this.
  static constexpr Ns kLongestWait = 20 * kMillisecond;

  [[nodiscard]] VkResult wait_for(const Queued& present, Ns timeout) const {
    return target_.vk.vkWaitForPresentKHR(target_.vk.handle, target_.swapchain, present.id,
                                          static_cast<std::uint64_t>(timeout));
  }

  /// Its id is 0 if there is none, or once the source is closing.
  Queued oldest(bool wait) {
    std::unique_lock lock(mutex_);
    if (wait) has_presents_.wait(lock, [this] { return closing_ || !presents_.empty(); });
    return closing_ || presents_.empty() ? Queued{} : presents_.front();
  }

  void remove(const Queued& present) {
    const std::scoped_lock lock(mutex_);
    if (!presents_.empty() && presents_.front().id == present.id) presents_.pop();
  }

  void run() {
    for (Queued shown = oldest(true); shown.id != 0; shown = oldest(true)) {
      const VkResult result = wait_for(shown, kLongestWait);
      if (result == VK_TIMEOUT) continue;
      Ns time = tactus_now();
      remove(shown);
      if (result < 0) continue;
      // A wait also ends when a later present replaces its own. The time is the newest one's, and
      // the others were either discarded or shown while this thread was held up.
      for (Queued next = oldest(false); next.id != 0 && wait_for(next, 0) == VK_SUCCESS;
           next = oldest(false)) {
        time = tactus_now();
        remove(shown = next);
      }
      reporter_.report(
          {.frame_id = shown.frame, .display_ns = time, .time_quality = TACTUS_TIME_APPROXIMATE});
    }
  }

  Target target_;
  Reporter reporter_;
  std::uint64_t id_ = 0;
  VkPresentIdKHR ids_{VK_STRUCTURE_TYPE_PRESENT_ID_KHR, nullptr, 1, &id_};
  std::mutex mutex_;
  std::condition_variable has_presents_;
  Fifo<Queued, 64> presents_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace

std::unique_ptr<Source> present_wait_source(const Target& target) {
  if (!target.vk.abilities.present_wait) return nullptr;
  return std::make_unique<PresentWait>(target);
}

}  // namespace tactus::adapters::vulkan
