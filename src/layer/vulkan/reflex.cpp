#include "layer/vulkan/reflex.hpp"

#include <tactus/clock.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "feedback/common/thread.hpp"

namespace tactus::layer {
namespace {

std::uint64_t microseconds(Ns time) {
  return known(time) ? static_cast<std::uint64_t>(time / kMicrosecond) : 0;
}

}  // namespace

Reflex::Reflex(Session& session, VkDevice device, PFN_vkSignalSemaphore signal_semaphore)
    : session_(session), device_(device), signal_semaphore_(signal_semaphore) {}

Reflex::~Reflex() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    if (!sleeps_.empty()) tactus_pacer_wake(session_.pacer());
  }
  sleeps_changed_.notify_all();
  if (sleeper_.joinable()) sleeper_.join();
}

void Reflex::sleep(const InputRequest& request, const nv::Sleep& sleep) try {
  std::unique_lock lock(mutex_);
  if (!sleeper_.joinable()) {
    sleeper_ = feedback::start_thread([this] { serve_sleeps(); });
  }
  // A game that does not wait for its semaphores must not build up a backlog of sleeps.
  if (!sleeps_.empty()) tactus_pacer_wake(session_.pacer());
  sleeps_.push_back({request, sleep.semaphore, sleep.value});
  lock.unlock();
  sleeps_changed_.notify_all();
} catch (const std::exception&) {
  signal(sleep.semaphore, sleep.value);
}

void Reflex::release(VkSemaphore semaphore) {
  std::unique_lock lock(mutex_);
  while (std::ranges::find(sleeps_, semaphore, &PendingSleep::semaphore) != sleeps_.end()) {
    tactus_pacer_wake(session_.pacer());
    sleeps_changed_.wait(lock);
  }
}

void Reflex::serve_sleeps() {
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

void Reflex::signal(VkSemaphore semaphore, std::uint64_t value) {
  const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, semaphore,
                                   value};
  if (signal_semaphore_ != nullptr && semaphore != VK_NULL_HANDLE)
    signal_semaphore_(device_, &info);
}

void Reflex::mark(std::uint64_t present_id, nv::Marker marker) {
  if (marker < nv::kSimulationStart || marker > nv::kInputSample) return;
  const std::uint64_t now = microseconds(tactus_now());
  const std::lock_guard lock(mutex_);
  nv::FrameTimes& times = marked(present_id).times;
  const std::array by_marker{&times.simulation.begin_us, &times.simulation.end_us,
                             &times.render.begin_us,     &times.render.end_us,
                             &times.present.begin_us,    &times.present.end_us,
                             &times.input_sample_us};
  *by_marker[marker] = now;
  if (marker == nv::kPresentStart) about_to_present_ = present_id;
}

Reflex::Marked& Reflex::marked(std::uint64_t present_id) {
  for (std::size_t age = 1; age <= std::min(marked_count_, kKept); ++age) {
    Marked& frame = marked_[(marked_count_ - age) % kKept];
    if (frame.times.present_id == present_id) return frame;
  }
  return marked_[marked_count_++ % kKept] = {.times = {.present_id = present_id}};
}

void Reflex::submitted(std::uint64_t frame_id, Ns begin, Ns end) {
  if (frame_id == 0) return;
  const std::lock_guard lock(mutex_);
  Submitted& frame = submitted_[frame_id % kKept];
  if (frame.frame_id != frame_id) frame = {frame_id, {microseconds(begin)}};
  frame.span.end_us = microseconds(end);
}

void Reflex::presenting(std::uint64_t frame_id, Tag present_id) {
  const std::lock_guard lock(mutex_);
  const Tag marked_id = std::exchange(about_to_present_, {});
  if (frame_id == 0 || (!marked_id && !present_id)) return;
  Marked& frame = marked(marked_id ? *marked_id : *present_id);
  if (frame.frame_id == 0) frame.frame_id = frame_id;
}

/// Adds the times that we measure to those that the game marked. Returns whether they are final.
bool Reflex::complete(Marked& frame) {
  if (frame.times.gpu.end_us != 0) return true;
  tactus_frame_times measured;
  if (tactus_pacer_frame_times(session_.pacer(), frame.frame_id, &measured) != TACTUS_OK) {
    return false;
  }
  const Submitted& submitted = submitted_[frame.frame_id % kKept];
  if (submitted.frame_id == frame.frame_id) frame.times.driver = submitted.span;
  const tactus_stage_times& gpu = measured.stages[TACTUS_STAGE_GPU];
  if (!known(gpu.end_ns)) {  // A GPU without timestamps still has the game's own marks to report.
    return frame.frame_id <= tactus_pacer_stats(session_.pacer()).latest.id;
  }
  frame.times.gpu = {microseconds(gpu.begin_ns), microseconds(gpu.end_ns)};
  frame.times.queue = {std::min(frame.times.driver.end_us, frame.times.gpu.begin_us),
                       frame.times.gpu.begin_us};
  return true;
}

void Reflex::get_timings(nv::GetTimings& timings) {
  const std::lock_guard lock(mutex_);
  const std::size_t room =
      timings.reports != nullptr ? std::min<std::size_t>(timings.count, kReports) : kReports;
  std::array<const nv::FrameTimes*, kReports> newest_first{};
  std::size_t count = 0;
  for (std::size_t age = 1; age <= std::min(marked_count_, kKept) && count < room; ++age) {
    Marked& frame = marked_[(marked_count_ - age) % kKept];
    if (complete(frame)) newest_first[count++] = &frame.times;
  }
  timings.count = static_cast<std::uint32_t>(count);
  if (timings.reports == nullptr) return;
  for (std::size_t index = 0; index < count; ++index) {
    timings.reports[index].times = *newest_first[count - 1 - index];
  }
}

void Reflex::set_out_of_band(VkQueue queue) {
  const std::lock_guard lock(mutex_);
  const auto place = std::ranges::find_if(
      out_of_band_, [queue](VkQueue other) { return other == queue || other == nullptr; });
  if (place != out_of_band_.end()) *place = queue;
}

bool Reflex::is_out_of_band(VkQueue queue) {
  const std::lock_guard lock(mutex_);
  return std::ranges::find(out_of_band_, queue) != out_of_band_.end();
}

}  // namespace tactus::layer
