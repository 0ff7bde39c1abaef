#include <tactus/clock.h>
#include <tactus/stats.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <utility>
#include <vector>

#include "library/api/create.hpp"
#include "library/api/overrides.hpp"
#include "library/api/sinks.hpp"
#include "library/core/pacer.hpp"
#include "library/core/pacer_config.hpp"
#include "library/platform/wait.hpp"

using tactus::kUnknown;
using tactus::Ns;
using tactus::api::Sink;
using tactus::core::Pacer;
using tactus::core::Span;

struct tactus_pacer {
  explicit tactus_pacer(const tactus_pacer_config& config) : own_config(config), core(config) {}

  /// Call it when the sinks change. With none, the core is spared describing each frame.
  void connect_sinks() {
    const bool wanted = own_sink.receive != nullptr || !other_sinks.empty();
    core.set_sink(wanted ? deliver : nullptr, this);
  }

  static void deliver(void* self, const tactus_frame_times* times) {
    const auto& pacer = *static_cast<tactus_pacer*>(self);
    deliver_to_own_sink(self, times);
    for (const Sink& sink : pacer.other_sinks) sink.receive(sink.user, times);
  }

  static void deliver_to_own_sink(void* self, const tactus_frame_times* times) {
    const auto& pacer = *static_cast<tactus_pacer*>(self);
    if (pacer.own_sink.receive == nullptr || times->id <= pacer.last_id_of_old_sink) return;
    pacer.own_sink.receive(pacer.own_sink.user, times);
  }

  std::atomic<int> holders = 1;
  std::mutex mutex;  ///< Guards what follows, and is never held while sleeping.
  tactus_pacer_config own_config;
  tactus::api::Overrides overrides;
  Sink own_sink;
  std::vector<Sink> other_sinks;
  std::uint64_t last_id_of_old_sink = 0;  ///< The sink that replaced it gets only later frames.
  bool start_at_once = false;
  Ns sleeping_until = kUnknown;
  tactus::platform::Alarm alarm;
  Pacer core;
};

namespace {

/// Waking a sleeper costs more than starting this much late.
constexpr Ns kWorthWaking = 20 * tactus::kMicrosecond;

/// Applies a change, and wakes a sleeping tactus_wait_frame if that brings its start forward. A
/// later start needs no waking: the sleeper asks again before it begins.
template <typename Change>
void update(tactus_pacer* pacer, Change change) {
  if (pacer == nullptr) return;
  std::unique_lock lock(pacer->mutex);
  change(pacer->core);
  if (!tactus::known(pacer->sleeping_until)) return;
  const bool sooner = pacer->start_at_once ||
                      pacer->core.next_start(tactus_now()) < pacer->sleeping_until - kWorthWaking;
  if (!sooner) return;
  pacer->sleeping_until = kUnknown;
  lock.unlock();
  pacer->alarm.wake();
}

void report(tactus_pacer* pacer, const Span& span) {
  update(pacer, [&](Pacer& core) { core.report(span); });
}

template <typename Result, typename Query>
Result ask(tactus_pacer* pacer, const Result& without_pacer, Query query) {
  if (pacer == nullptr) return without_pacer;
  const std::lock_guard lock(pacer->mutex);
  return query(pacer->core);
}

/// A game whose pacer was refused must still run at its true speed.
tactus_frame unpaced_frame(Ns now) {
  thread_local Ns previous = kUnknown;
  now = tactus::bounded(now);
  const Ns delta = tactus::known(previous) ? std::max<Ns>(now - previous, 1) : tactus::kSecond / 60;
  previous = now;
  return {.start_ns = now, .display_ns = now, .delta_ns = delta, .speed_ratio = 1};
}

tactus_result check_pacer_config(const tactus_pacer_config* config) {
  return config != nullptr ? tactus::core::check(*config) : TACTUS_ERROR_NULL_ARGUMENT;
}

}  // namespace

tactus_pacer_config tactus_pacer_default_config() {
  return tactus::core::default_pacer_config();
}

tactus_result tactus_pacer_create(const tactus_pacer_config* config, tactus_pacer** pacer) {
  return tactus::api::create(pacer, check_pacer_config(config),
                             [=] { return new tactus_pacer(*config); });
}

void tactus_pacer_destroy(tactus_pacer* pacer) {
  tactus_pacer_set_sink(pacer, nullptr, nullptr);
  tactus_pacer_release(pacer);
}

void tactus_pacer_retain(tactus_pacer* pacer) {
  if (pacer != nullptr) ++pacer->holders;
}

void tactus_pacer_release(tactus_pacer* pacer) {
  if (pacer != nullptr && --pacer->holders == 0) delete pacer;
}

tactus_result tactus_pacer_configure(tactus_pacer* pacer, const tactus_pacer_config* config) {
  if (pacer == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  const tactus_result result = check_pacer_config(config);
  if (result != TACTUS_OK) return result;
  update(pacer, [&](Pacer& core) {
    pacer->own_config = *config;
    core.configure(pacer->overrides.applied_to(*config));
  });
  return result;
}

tactus_pacer_config tactus_pacer_get_config(tactus_pacer* pacer) {
  return ask(pacer, tactus_pacer_default_config(), [pacer](Pacer&) { return pacer->own_config; });
}

void tactus::api::set_overrides(tactus_pacer& pacer, const Overrides& overrides) {
  update(&pacer, [&](Pacer& core) {
    pacer.overrides = overrides;
    core.configure(overrides.applied_to(pacer.own_config));
  });
}

tactus_pacer_config tactus::api::config_in_use(tactus_pacer& pacer) {
  return ask(&pacer, tactus_pacer_config{}, [](Pacer& core) { return core.config(); });
}

void tactus_pacer_reset(tactus_pacer* pacer) {
  update(pacer, [](Pacer& core) { core.reset(); });
}

tactus_status tactus_pacer_status(tactus_pacer* pacer) {
  return ask(pacer, tactus_status{}, [](Pacer& core) { return core.status(); });
}

tactus_frame tactus_wait_frame(tactus_pacer* pacer) {
  if (pacer == nullptr) return unpaced_frame(tactus_now());
  std::unique_lock lock(pacer->mutex);
  for (;;) {
    const Ns now = tactus_now();
    const Ns start = pacer->core.next_start(now);
    if (std::exchange(pacer->start_at_once, false) || start <= now) {
      return pacer->core.begin_frame(now);
    }
    pacer->sleeping_until = start;
    lock.unlock();
    pacer->alarm.wait_until(start);
    lock.lock();
    pacer->sleeping_until = kUnknown;
  }
}

void tactus_pacer_wake(tactus_pacer* pacer) {
  update(pacer, [pacer](Pacer&) { pacer->start_at_once = true; });
}

int64_t tactus_next_start(tactus_pacer* pacer, int64_t now_ns) {
  return ask(pacer, now_ns, [=](Pacer& core) { return core.next_start(now_ns); });
}

tactus_frame tactus_begin_frame(tactus_pacer* pacer, int64_t now_ns) {
  if (pacer == nullptr) return unpaced_frame(now_ns);
  const std::lock_guard lock(pacer->mutex);
  return pacer->core.begin_frame(now_ns);
}

int64_t tactus_next_present(tactus_pacer* pacer, uint64_t frame_id, uint32_t image,
                            int64_t now_ns) {
  return ask(pacer, now_ns,
             [=](Pacer& core) { return core.next_present(frame_id, image, now_ns); });
}

void tactus_wait_present(tactus_pacer* pacer, uint64_t frame_id, uint32_t image) {
  for (;;) {
    const Ns now = tactus_now();
    const Ns time = tactus_next_present(pacer, frame_id, image, now);
    if (time <= now) return;
    tactus_wait_until(time);
  }
}

void tactus_report_input(tactus_pacer* pacer, uint64_t frame_id, int64_t input_ns) {
  update(pacer, [=](Pacer& core) { core.report_input(frame_id, input_ns); });
}

void tactus_expect_extra_work(tactus_pacer* pacer, tactus_stage stage, int64_t extra_ns) {
  update(pacer, [=](Pacer& core) { core.expect_extra_work(stage, extra_ns); });
}

void tactus_report_stage(tactus_pacer* pacer, uint64_t frame_id, tactus_stage stage,
                         int64_t begin_ns, int64_t end_ns) {
  report(pacer, {Span::kEndOfStage, frame_id, begin_ns, end_ns, static_cast<std::size_t>(stage)});
}

void tactus_report_span(tactus_pacer* pacer, uint64_t frame_id, tactus_stage stage,
                        int64_t begin_ns, int64_t end_ns) {
  report(pacer, {Span::kPartOfStage, frame_id, begin_ns, end_ns, static_cast<std::size_t>(stage)});
}

void tactus_report_present(tactus_pacer* pacer, uint64_t frame_id, int64_t begin_ns,
                           int64_t end_ns) {
  report(pacer, {Span::kInPresent, frame_id, begin_ns, end_ns});
}

void tactus_report_presentation(tactus_pacer* pacer, const tactus_presentation* presentation) {
  if (presentation != nullptr) update(pacer, [=](Pacer& core) { core.report(*presentation); });
}

void tactus_report_displayed(tactus_pacer* pacer, uint64_t frame_id, int64_t display_ns) {
  const tactus_presentation presentation{.frame_id = frame_id, .display_ns = display_ns};
  tactus_report_presentation(pacer, &presentation);
}

void tactus_report_generated(tactus_pacer* pacer, uint64_t frame_id, uint32_t image,
                             int64_t display_ns) {
  const tactus_presentation presentation{
      .frame_id = frame_id, .image = image, .display_ns = display_ns, .generated = 1};
  tactus_report_presentation(pacer, &presentation);
}

void tactus_report_discarded(tactus_pacer* pacer, uint64_t frame_id) {
  const tactus_presentation presentation{.frame_id = frame_id, .discarded = 1};
  tactus_report_presentation(pacer, &presentation);
}

void tactus_report_vblank(tactus_pacer* pacer, int64_t vblank_ns) {
  update(pacer, [=](Pacer& core) { core.report_vblank(vblank_ns); });
}

void tactus_report_refresh(tactus_pacer* pacer, int64_t period_ns) {
  update(pacer, [=](Pacer& core) { core.report_refresh(period_ns); });
}

tactus_stats tactus_pacer_stats(tactus_pacer* pacer) {
  if (pacer == nullptr) return tactus::core::LiveStats::nothing();
  const std::lock_guard lock(pacer->mutex);
  return pacer->core.stats();
}

tactus_result tactus_pacer_frame_times(tactus_pacer* pacer, uint64_t frame_id,
                                       tactus_frame_times* times) {
  if (times == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  return ask(pacer, TACTUS_ERROR_NULL_ARGUMENT, [=](Pacer& core) {
    if (!core.log().holds(frame_id)) return TACTUS_ERROR_UNKNOWN_FRAME;
    *times = core.log()[frame_id].times();
    return TACTUS_OK;
  });
}

void tactus_pacer_set_sink(tactus_pacer* pacer, tactus_frame_sink sink, void* user) {
  update(pacer, [=](Pacer& core) {
    if (pacer->own_sink.receive != nullptr) {
      core.send_unfinished_frames(tactus_pacer::deliver_to_own_sink, pacer);
      pacer->last_id_of_old_sink = core.log().newest();
    }
    pacer->own_sink = {sink, user};
    pacer->connect_sinks();
  });
}

void tactus::api::add_sink(tactus_pacer& pacer, Sink sink) {
  const std::lock_guard lock(pacer.mutex);
  pacer.other_sinks.push_back(sink);
  pacer.connect_sinks();
}

void tactus::api::remove_sink(tactus_pacer& pacer, Sink sink) {
  const std::lock_guard lock(pacer.mutex);
  pacer.core.send_unfinished_frames(sink.receive, sink.user);
  std::erase(pacer.other_sinks, sink);
  pacer.connect_sinks();
}
