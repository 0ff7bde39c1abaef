#include "adapters/dxgi/gpu_timer.hpp"

#include <algorithm>

namespace tactus::adapters::dxgi {
namespace {

// Between calibrations, or probes. Each costs a call into the kernel; fewer let the clocks part.
constexpr Ns kClockCheckInterval = 100 * kMillisecond;
// The two clocks may part by one part in this many, which is 200 ppm. Too high, and a GPU clock
// that runs fast is not followed; too low, and a few slow probes make the times early.
constexpr Ns kTimePerDrift = 5000;
// With no probe for this long, the GPU is never idle. A result that is not there yet then has to
// serve as the sign that the GPU is still at work, though some drivers deliver results late.
constexpr Ns kNeverIdleAfter = 500 * kMillisecond;

}  // namespace

void GpuTimer::begin(std::uint64_t frame) {
  if (open_ && open_->frame == frame) return;
  end(0);
  if (frame == 0 || pending_.full()) return;
  const Ns now = now_();
  const bool probe = !calibrated_ && pending_.empty() && now - last_probe_ >= kClockCheckInterval;
  if (probe) last_probe_ = now;
  open_ = {.frame = frame, .slot = next_slot_, .probed = probe, .begin_asked = now};
  next_slot_ = (next_slot_ + 1) % Queries::kSlots;
  queries_->begin(open_->slot, probe);
}

void GpuTimer::end(std::uint64_t frame) {
  if (!open_) return;
  if (open_->frame != frame) open_->frame = 0;  // Its slot is busy until the GPU has passed it.
  open_->end_asked = now_();
  queries_->end(open_->slot);
  pending_.push(*open_);
  open_.reset();
}

std::optional<GpuSpan> GpuTimer::next_finished() {
  while (!pending_.empty()) {
    const Ns before_reading = now_();
    const std::optional<Timestamps> stamps = queries_->read(pending_.front().slot);
    if (!stamps) {
      pending_.front().last_seen_unfinished = before_reading;
      break;
    }
    const Pending pending = pending_.pop();
    const Ns now = now_();
    if (stamps->ticks_per_second == 0 || stamps->end < stamps->begin) {
      ticks_per_second_ = 0;
      continue;
    }
    set_clock(pending, *stamps, now);
    if (pending.frame == 0) continue;
    const Ns end = clock_.to_time(stamps->end);
    return GpuSpan{pending.frame,
                   std::clamp(clock_.to_time(stamps->begin), pending.begin_asked, end), end};
  }
  return std::nullopt;
}

void GpuTimer::set_clock(const Pending& pending, const Timestamps& stamps, Ns now) {
  const bool restarted = stamps.ticks_per_second != ticks_per_second_;
  if (restarted) {
    ticks_per_second_ = stamps.ticks_per_second;
    clock_ = GpuClock(kSecond / static_cast<double>(ticks_per_second_), 64);
    clock_.set(stamps.first, pending.begin_asked);
    clock_checked_ = now;
  }
  if (restarted || (calibrated_ && now - clock_checked_ >= kClockCheckInterval)) {
    const std::optional<Calibration> calibration = queries_->calibrate();
    calibrated_ = calibration.has_value();
    if (calibration) clock_.set(calibration->ticks, calibration->time);
    clock_checked_ = now;
  }
  if (pending.probed && !calibrated_) {
    // If the clock has not run fast, the probe puts this back just below.
    const Ns possible_drift = (now - clock_checked_) / kTimePerDrift;
    clock_.set(stamps.first, clock_.to_time(stamps.first) - possible_drift);
    clock_checked_ = now;
  }

  not_before(stamps.first, pending.begin_asked);
  not_before(stamps.end, pending.end_asked);
  if (now - clock_checked_ > kNeverIdleAfter) not_before(stamps.end, pending.last_seen_unfinished);
  if (clock_.to_time(stamps.end) > now) clock_.set(stamps.end, now);
}

void GpuTimer::not_before(std::uint64_t ticks, Ns time) {
  if (clock_.to_time(ticks) < time) clock_.set(ticks, time);
}

}  // namespace tactus::adapters::dxgi
