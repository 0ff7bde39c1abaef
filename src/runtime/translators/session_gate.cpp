// The session's part in holding a Direct3D game. gate.hpp says how that works.

#include <tactus/clock.h>

#include <chrono>

#include "runtime/session.hpp"

namespace tactus::runtime {
namespace {

constexpr Ns kWorthHolding = 500 * kMicrosecond;

}  // namespace

void Session::pass_gate(const void* device, std::uint64_t signal, bool holds_resources) {
  std::unique_lock lock(mutex_);
  if (signal == 0 || !target_ || target_->device != device) return;
  const auto next_step = [&] {
    return hook_ || !target_ ? Gate::Step::kLetThrough : gate_.step_for(signal, holds_resources);
  };
  Gate::Step step = next_step();
  while (step == Gate::Step::kAwaitPresent) {
    const std::uint64_t presents = presents_;
    if (!presented_.wait_for(lock, std::chrono::nanoseconds(gate_.patience()),
                             [&] { return presents_ != presents || !target_; })) {
      gate_.ran_out_of_patience(signal, holds_resources, tactus_now());
    }
    step = next_step();
  }
  if (step == Gate::Step::kBeginFrame) {
    frames_.clear();
    const Ns asked = tactus_now();
    begin_frame(lock, {.time = asked}, {});
    gate_.note_frame(tactus_now() - asked > kWorthHolding);
    gate_.frame_began();
  }
  gate_.let_through(signal);
}

Ns Session::end_work_behind_gate(std::span<const Pause> pauses, Ns previous_present) {
  if (hook_ || !gate_.in_use()) return last_present_;
  // The game got ahead of the gate. A present that the pacer did not know of would look like a
  // miss.
  if (!known(frames_.oldest_start())) {
    open_frame(tactus_begin_frame(pacer_, previous_present), {.time = previous_present}, {});
  }
  const Ns resumed = pauses.empty() ? kUnknown : pauses.back().end;
  const Ns start = frames_.oldest_start();
  const Ns handed_over = last_submit_ > start ? last_submit_ : last_present_;
  frames_.end_oldest_game_stage(gate_.end_of_work(start, resumed, handed_over));
  return handed_over;
}

void Session::present_at_gate(std::uint64_t number) {
  const bool goes_on = gate_.present(number, last_present_);
  gate_.set_capped(max_fps() > 0);
  if (gate_.was_overtaken()) tactus_pacer_wake(pacer_);
  presented_.notify_all();
  if (!goes_on || hook_) return;
  frames_.clear();
  configure();
  const Ns now = tactus_now();
  gate_.note_frame(tactus_next_start(pacer_, now) > now + kWorthHolding);
  open_frame(tactus_begin_frame(pacer_, now), {.time = now}, {});
}

}  // namespace tactus::runtime
