// The session's part in choosing the pacer's settings.

#include <algorithm>

#include "runtime/session.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

constexpr double kSameRate = 1.01;  // A cap of 60 on a display of 59.94 Hz is at its rate.

}  // namespace

std::optional<Treatment> Session::reason_not_to_pace() const {
  if (!controls_.pacing()) return Treatment::kObserved;
  if (driver_pacing_) return Treatment::kLeftToDriver;
  if (hook_ && !hook_->low_latency) return Treatment::kOptionOff;
  if (config_.programs().mode == TACTUS_MODE_OFF) return Treatment::kOptionOff;
  if (!hook_ && target_ && target_->has_own_pacer) return Treatment::kLeftToTranslator;
  if (!guard_.allows_pacing()) return Treatment::kNoLatencyGain;
  return std::nullopt;
}

/// 0 for no cap.
double Session::max_fps() const {
  const double games = lower_cap(config_.programs().max_fps, hook_ ? hook_->max_fps : 0);
  const double lowest = lower_cap(controls_.max_fps(), games);
  return lowest > 0 ? std::clamp(lowest, kLowestFps, kHighestFps) : 0;
}

/// Then aiming at vblanks costs no frame, with vsync or without.
bool Session::is_capped_to_display() const {
  const double refreshes_of_cap =
      max_fps() * generation_.images() * to_ms(adapter_.refresh_period_ns) / 1000;
  return refreshes_of_cap > 0 && refreshes_of_cap < kSameRate;
}

void Session::configure() {
  config_.read_programs_changes();
  if (target_) {
    const bool follows_display =
        target_->vsync || hidden_vsync_.recognised() || is_capped_to_display();
    display_kind_ = follows_display ? TACTUS_DISPLAY_AUTO : TACTUS_DISPLAY_IMMEDIATE;
  }
  config_.apply({.pacing_off = reason_not_to_pace().has_value(),
                 .max_fps = max_fps(),
                 .resilience = controls_.resilience(),
                 .display = display_kind_,
                 .generated_frames = generation_.images() - 1});
}

}  // namespace tactus::runtime
