// The session's part in choosing the pacer's settings.

#include <algorithm>

#include "runtime/session.hpp"
#include "runtime/variables.hpp"

namespace tactus::runtime {
namespace {

constexpr double kSameRate = 1.01;  // A cap of 60 on a display of 59.94 Hz is at its rate.

}  // namespace

/// A reason not to pace that the player's own switch does not change.
std::optional<Treatment> Session::obstacle() const {
  if (driver_pacing_) return Treatment::kLeftToDriver;
  if (hook_ && !hook_->low_latency) return Treatment::kOptionOff;
  if (programs_config_.mode == TACTUS_MODE_OFF) return Treatment::kOptionOff;
  if (!hook_ && target_ && target_->has_own_pacer) return Treatment::kLeftToTranslator;
  return std::nullopt;
}

std::optional<Treatment> Session::reason_not_to_pace() const {
  if (!controls_.pacing()) return Treatment::kObserved;
  if (const std::optional<Treatment> reason = obstacle()) return reason;
  if (!guard_.allows_pacing()) return Treatment::kNoLatencyGain;
  return std::nullopt;
}

/// The player's or a vendor hook's; 0 for none.
double Session::outside_cap() const {
  const double lowest = api::lower_cap(controls_.max_fps(), hook_ ? hook_->max_fps : 0);
  return lowest > 0 ? std::clamp(lowest, kLowestFps, kHighestFps) : 0;
}

/// 0 for no cap.
double Session::max_fps() const {
  return api::lower_cap(outside_cap(), programs_config_.max_fps);
}

/// Then aiming at vblanks costs no frame, with vsync or without.
bool Session::is_capped_to_display() const {
  const double refreshes_of_cap =
      max_fps() * generation_.images() * to_ms(adapter_.refresh_period_ns) / 1000;
  return refreshes_of_cap > 0 && refreshes_of_cap < kSameRate;
}

void Session::configure() {
  programs_config_ = tactus_pacer_get_config(pacer_);
  api::Overrides overrides{.pacing_off = reason_not_to_pace().has_value(),
                           .max_fps = outside_cap(),
                           .resilience = controls_.resilience(),
                           .display = overrides_.display,
                           .generated_frames = generation_.images() - 1};
  if (target_) {
    const bool follows_display =
        target_->vsync || hidden_vsync_.recognised() || is_capped_to_display();
    overrides.display = follows_display ? TACTUS_DISPLAY_AUTO : TACTUS_DISPLAY_IMMEDIATE;
  }
  if (overrides == overrides_) return;
  overrides_ = overrides;
  api::set_overrides(*pacer_, overrides);
}

}  // namespace tactus::runtime
