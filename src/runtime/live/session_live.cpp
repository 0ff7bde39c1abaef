// The session's part in `tactus status`, `set` and `compare`, and in the HUD. It runs on the
// listener's thread.

#include <tactus/clock.h>

#include <exception>

#include "runtime/last_thread.hpp"
#include "runtime/live/hud.hpp"
#include "runtime/live/listener.hpp"
#include "runtime/session.hpp"
#include "runtime/settings.hpp"

namespace tactus::runtime {
namespace {

void add_figures(Message& message, const LiveFigures& figures) {
  message.set_number("seconds", figures.seconds);
  message.set_number("rendered_fps", figures.rendered_fps);
  message.set_number("displayed_fps", figures.displayed_fps);
  message.set_number("latency_ms", figures.latency_ms);
  message.set_number("latency_is_lower_bound", figures.latency_is_lower_bound);
  message.set_number("latency_leaves_out_game_thread", figures.latency_leaves_out_game_thread);
  message.set_number("missed_vblanks", figures.missed_vblanks);
  message["limit"] = figures.limit;
  message["state"] = figures.state;
}

}  // namespace

void Session::go_live(const char* api) try {
  start_listener(
      [this, api, name = program_name_for_a_line()](const Message& request) {
        Message reply = answer(request);
        reply["name"] = name;
        reply["api"] = api;
        return reply;
      },
      [this] { tick(); });
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): pacing needs no listener.
}

Message Session::answer(const Message& request) {
  Message reply;
  {
    const std::lock_guard lock(mutex_);
    controls_.change(request, tactus_now());
    // The game's thread applies the change, and may be in a long sleep under the old cap.
    if (request.contains("max_fps")) tactus_pacer_wake(pacer_);
    reply["pacing"] = controls_.pacing() ? "on" : "off";
    reply.set_number("max_fps", max_fps());
    reply.set_number("resilience", controls_.resilience().value_or(programs_config_.resilience));
    if (const auto reason = obstacle()) reply["obstacle"] = phrase_for(*reason);
  }
  const std::string spell = request.text("spell");
  if (spell == "begin") recent_.begin_spell();
  add_figures(reply,
              figures_of(spell == "end" ? recent_.end_spell() : recent_.latest(tactus_now())));
  return reply;
}

void Session::tick() {
  std::unique_lock lock(mutex_);
  controls_.expire_trial(tactus_now());
  const bool pacing = controls_.pacing();
  lock.unlock();
  if (!finished_) write_hud(figures_of(recent_.latest(tactus_now())), pacing);
  exit_if_only_our_threads_remain();
}

LiveFigures Session::figures_of(Summary summary) {
  summary.note(tactus_pacer_status(pacer_).limit, sight().adapter, {});
  return summary.live_figures();
}

}  // namespace tactus::runtime
