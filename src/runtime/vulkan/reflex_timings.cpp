#include <tactus/clock.h>

#include <algorithm>
#include <utility>

#include "runtime/vulkan/reflex.hpp"

namespace tactus::runtime {
namespace {

std::uint64_t microseconds(Ns time) {
  return known(time) ? static_cast<std::uint64_t>(time / kMicrosecond) : 0;
}

}  // namespace

void ReflexTimings::mark(std::uint64_t present_id, nv::Marker marker) {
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

ReflexTimings::Marked& ReflexTimings::marked(std::uint64_t present_id) {
  for (std::size_t age = 1; age <= std::min(marked_count_, kKept); ++age) {
    Marked& frame = marked_[(marked_count_ - age) % kKept];
    if (frame.times.present_id == present_id) return frame;
  }
  return marked_[marked_count_++ % kKept] = {.times = {.present_id = present_id}};
}

void ReflexTimings::submitted(std::uint64_t frame_id, Ns begin, Ns end) {
  if (frame_id == 0) return;
  const std::lock_guard lock(mutex_);
  Submitted& frame = submitted_[frame_id % kKept];
  if (frame.frame_id != frame_id) frame = {frame_id, {microseconds(begin)}};
  frame.span.end_us = microseconds(end);
}

void ReflexTimings::presenting(std::uint64_t frame_id, Tag present_id) {
  const std::lock_guard lock(mutex_);
  const Tag marked_id = std::exchange(about_to_present_, {});
  if (frame_id == 0 || (!marked_id && !present_id)) return;
  Marked& frame = marked(marked_id ? *marked_id : *present_id);
  if (frame.frame_id == 0) frame.frame_id = frame_id;
}

/// Adds the times that we measure to those that the game marked. Returns whether they are final.
bool ReflexTimings::complete(Marked& frame) {
  if (frame.times.gpu.end_us != 0) return true;
  tactus_frame_times reported;
  if (tactus_pacer_frame_times(pacer_, frame.frame_id, &reported) != TACTUS_OK) {
    return false;
  }
  const Submitted& submitted = submitted_[frame.frame_id % kKept];
  if (submitted.frame_id == frame.frame_id) frame.times.driver = submitted.span;
  const tactus_stage_times& gpu = reported.stages[TACTUS_STAGE_GPU];
  if (!known(gpu.end_ns)) {  // A GPU without timestamps still has the game's own marks to report.
    return frame.frame_id <= tactus_pacer_stats(pacer_).latest.id;
  }
  frame.times.gpu = {microseconds(gpu.begin_ns), microseconds(gpu.end_ns)};
  frame.times.queue = {std::min(frame.times.driver.end_us, frame.times.gpu.begin_us),
                       frame.times.gpu.begin_us};
  return true;
}

void ReflexTimings::get(nv::GetTimings& timings) {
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

void ReflexTimings::set_out_of_band(VkQueue queue) {
  const std::lock_guard lock(mutex_);
  const auto place = std::ranges::find_if(
      out_of_band_, [queue](VkQueue other) { return other == queue || other == nullptr; });
  if (place != out_of_band_.end()) *place = queue;
}

bool ReflexTimings::is_out_of_band(VkQueue queue) {
  const std::lock_guard lock(mutex_);
  return std::ranges::find(out_of_band_, queue) != out_of_band_.end();
}

}  // namespace tactus::runtime
