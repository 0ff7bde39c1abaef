#include <algorithm>
#include <exception>

#include "library/platform/thread.hpp"
#include "runtime/vulkan/reflex.hpp"

namespace tactus::runtime {

ReflexSleeps::ReflexSleeps(Session& session, VkDevice device,
                           PFN_vkSignalSemaphore signal_semaphore)
    : session_(session), device_(device), signal_semaphore_(signal_semaphore) {}

ReflexSleeps::~ReflexSleeps() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    if (!sleeps_.empty()) tactus_pacer_wake(session_.pacer());
  }
  sleeps_changed_.notify_all();
  if (sleeper_.joinable()) sleeper_.join();
}

void ReflexSleeps::sleep(const InputRequest& request, const nv::Sleep& sleep) try {
  std::unique_lock lock(mutex_);
  // Handing over to our thread and back costs two wake-ups, which a busy CPU makes long.
  if (sleeps_.empty() && session_.input_is_due(request)) {
    signal(sleep.semaphore, sleep.value);
    return;
  }
  if (!sleeper_.joinable()) {
    sleeper_ = platform::start_thread([this] { serve_sleeps(); });
  }
  // A game that does not wait for its semaphores must not build up a backlog of sleeps.
  if (!sleeps_.empty()) tactus_pacer_wake(session_.pacer());
  sleeps_.push_back({request, sleep.semaphore, sleep.value});
  lock.unlock();
  sleeps_changed_.notify_all();
} catch (const std::exception&) {
  signal(sleep.semaphore, sleep.value);
}

void ReflexSleeps::release(VkSemaphore semaphore) {
  std::unique_lock lock(mutex_);
  while (std::ranges::find(sleeps_, semaphore, &PendingSleep::semaphore) != sleeps_.end()) {
    tactus_pacer_wake(session_.pacer());
    sleeps_changed_.wait(lock);
  }
}

void ReflexSleeps::serve_sleeps() {
  std::unique_lock lock(mutex_);
  while (true) {
    sleeps_changed_.wait(lock, [this] { return stopping_ || !sleeps_.empty(); });
    if (stopping_) return;
    const PendingSleep sleep = sleeps_.front();
    const bool overtaken = sleeps_.size() > 1;
    lock.unlock();
    if (!overtaken) session_.wait_for_input(sleep.request);
    lock.lock();  // First, or the woken game could find this sleep still in progress.
    signal(sleep.semaphore, sleep.value);
    sleeps_.pop_front();
    sleeps_changed_.notify_all();
  }
}

void ReflexSleeps::signal(VkSemaphore semaphore, std::uint64_t value) {
  const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, semaphore,
                                   value};
  if (signal_semaphore_ != nullptr && semaphore != VK_NULL_HANDLE) {
    signal_semaphore_(device_, &info);
  }
}

}  // namespace tactus::runtime
