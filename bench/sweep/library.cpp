// Makes every call of the embeddable library, over a session in virtual time.
#include <tactus/tactus.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

#include "library/base/time.hpp"

namespace tactus::bench {
namespace {

constexpr Ns kPeriod = 8'340'000;
constexpr int kFramesToAMenu = 1200;

class Noise {
 public:
  /// About `time`, and now and then far more.
  Ns around(Ns time) {
    const double spike = random_() % 500 == 0 ? 8 : 1;
    return to_ns(static_cast<double>(time) * spread_(random_) * spike);
  }

 private:
  std::mt19937 random_{7};
  std::lognormal_distribution<> spread_{0, 0.2};
};

/// What a game does in a menu or at a load.
void change_settings(tactus_pacer* pacer) {
  const tactus_pacer_config config = tactus_pacer_get_config(pacer);
  const tactus_result result = tactus_pacer_configure(pacer, &config);
  tactus_result_name(result);
  tactus_result_message(result);
  tactus_pacer_reset(pacer);
  tactus_pacer_wake(pacer);
  tactus_pacer_retain(pacer);
  tactus_pacer_release(pacer);
}

void draw_overlay(tactus_pacer* pacer) {
  const tactus_status status = tactus_pacer_status(pacer);
  tactus_state_name(status.state);
  tactus_limit_name(status.limit);
  tactus_reason_name(status.reason);
  tactus_frame_times times;
  tactus_pacer_frame_times(pacer, tactus_pacer_stats(pacer).latest.id, &times);
}

void run_pacer(tactus_pacer* pacer, int frames) {
  Noise noise;
  Ns now = 0;
  for (int count = 1; count <= frames; ++count) {
    tactus_expect_extra_work(pacer, TACTUS_STAGE_GPU, 0);
    now = tactus_next_start(pacer, now);
    const std::uint64_t id = tactus_begin_frame(pacer, now).id;
    for (const auto stage : {TACTUS_STAGE_GAME, TACTUS_STAGE_RENDER, TACTUS_STAGE_GPU}) {
      const Ns split = now + noise.around(600 * kMicrosecond);
      tactus_report_span(pacer, id, stage, now, split);
      now = split + noise.around(600 * kMicrosecond);
      tactus_report_stage(pacer, id, stage, split, now);
    }
    tactus_report_present(pacer, id, now, now);
    now += kPeriod - now % kPeriod;
    tactus_report_refresh(pacer, kPeriod);
    if (count % 100 == 0) {
      tactus_report_discarded(pacer, id);
      tactus_report_vblank(pacer, now);
    } else {
      tactus_report_displayed(pacer, id, now);
    }
    draw_overlay(pacer);
    if (count % kFramesToAMenu == 0) change_settings(pacer);
  }
}

void run_pacers(int frames) {
  const tactus_pacer_config config = tactus_pacer_default_config();
  tactus_pacer* pacer = nullptr;
  tactus_pacer_create(&config, &pacer);
  run_pacer(pacer, frames);
  tactus_pacer_destroy(pacer);

  // With no reports there is nothing to wait for, so these give the cost of the calls alone.
  tactus_pacer_create(&config, &pacer);
  const tactus_recorder_config recording = tactus_recorder_default_config();
  tactus_recorder* recorder = nullptr;
  tactus_recorder_create(pacer, "/dev/null", &recording, &recorder);
  for (int count = 0; count < frames; ++count) {
    tactus_wait_frame(pacer);
    tactus_wait_until(tactus_now());
    tactus_recorder_get_status(recorder);
  }
  tactus_recorder_destroy(recorder);
  tactus_pacer_set_sink(pacer, nullptr, nullptr);
  tactus_pacer_destroy(pacer);
}

void run_clock(int frames) {
  Noise noise;
  tactus_vsync_clock* clock = nullptr;
  tactus_vsync_clock_create(0, &clock);
  for (int count = 0; count < frames; ++count) {
    const Ns now = count * kPeriod + noise.around(200 * kMicrosecond);
    tactus_vsync_clock_observe(clock, now);
    tactus_vsync_clock_estimate(clock);
    tactus_vsync_clock_next(clock, now);
    tactus_vsync_clock_dequeue(clock, now);
  }
  tactus_vsync_clock_destroy(clock);
}

void run_delta_time(int frames) {
  Noise noise;
  const tactus_smoother_config smoothing = tactus_smoother_default_config();
  const tactus_fixed_step_config stepping = tactus_fixed_step_default_config();
  tactus_smoother* smoother = nullptr;
  tactus_fixed_step* physics = nullptr;
  tactus_smoother_create(&smoothing, &smoother);
  tactus_fixed_step_create(&stepping, &physics);
  for (int count = 1; count <= frames; ++count) {
    tactus_fixed_step_advance(physics, tactus_smooth_delta(smoother, noise.around(kPeriod)));
    tactus_smoother_owed_ns(smoother);
    if (count % kFramesToAMenu != 0) continue;
    tactus_smoother_configure(smoother, &smoothing);
    tactus_smoother_reset(smoother);
    tactus_fixed_step_reset(physics);
  }
  tactus_fixed_step_destroy(physics);
  tactus_smoother_destroy(smoother);
}

}  // namespace
}  // namespace tactus::bench

int main(int argc, char** argv) {
  if (argc != 2) {
    std::fputs("usage: bench_timed_library FRAMES\n", stderr);
    return 2;
  }
  const int frames = std::atoi(argv[1]);
  tactus::bench::run_pacers(frames);
  tactus::bench::run_clock(frames);
  tactus::bench::run_delta_time(frames);
}
