#include "tools/demo/demo.hpp"

#include <tactus/tactus.h>
#include <tactus/virtual_display.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <stdexcept>
#include <thread>

#include "tools/demo/particles.hpp"
#include "tools/sim/drive/throttle.hpp"
#include "tools/sim/pipeline.hpp"
#include "tools/sim/simulate.hpp"

namespace tactus::demo {
namespace {

/// On a slow display the warm-up is cut short, to keep the demo to its time.
constexpr double kLongestWarmUpSeconds = 1.5;

using DisplayHandle =
    std::unique_ptr<tactus_virtual_display, decltype(&tactus_virtual_display_destroy)>;

DisplayHandle open_display(const sim::Settings& settings, tactus_pacer* pacer) {
  tactus_virtual_display_config config = tactus_virtual_display_default_config();
  config.refresh_hz = settings.display.refresh_hz;
  config.frames_in_flight = settings.engine.frames_in_flight;
  tactus_virtual_display* display = nullptr;
  const tactus_result result = tactus_virtual_display_create(&config, pacer, &display);
  if (result != TACTUS_OK) throw std::runtime_error(tactus_result_message(result));
  return {display, tactus_virtual_display_destroy};
}

/// Renders and presents the frames that the game thread hands it. It ends after the last.
class RenderThread {
 public:
  RenderThread(tactus_pacer* pacer, tactus_virtual_display* display)
      : pacer_(pacer),
        display_(display),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void render(std::uint64_t frame_id, const sim::Work& work) {
    {
      const std::lock_guard lock(mutex_);
      jobs_.push_back({frame_id, work});
    }
    queued_.notify_one();
  }

 private:
  struct Job {
    std::uint64_t frame_id;
    sim::Work work;
  };

  void run(const std::stop_token& stop) {
    Particles particles;
    std::unique_lock lock(mutex_);
    while (queued_.wait(lock, stop, [this] { return !jobs_.empty(); })) {
      const Job job = jobs_.front();
      jobs_.pop_front();
      lock.unlock();
      const Ns begin = tactus_now();
      const Ns end = particles.simulate_until(begin + job.work[TACTUS_STAGE_RENDER]);
      tactus_report_stage(pacer_, job.frame_id, TACTUS_STAGE_RENDER, begin, end);
      tactus_virtual_display_present(display_, job.frame_id, job.work[TACTUS_STAGE_GPU]);
      lock.lock();
    }
  }

  tactus_pacer* pacer_;
  tactus_virtual_display* display_;
  std::mutex mutex_;
  std::condition_variable_any queued_;
  std::deque<Job> jobs_;
  std::jthread thread_;
};

/// What the pacer measured of every frame, the warm-up included.
std::vector<tactus_frame_times> run_game(const sim::Settings& settings, std::atomic<double>& done) {
  std::vector<tactus_frame_times> measured;
  measured.reserve(settings.warm_up + sim::planned_frames(settings) + 64);
  const sim::PacerThrottle throttle(sim::pacer_config(settings));
  tactus_pacer* pacer = throttle.pacer();
  const auto keep = [](void* frames, const tactus_frame_times* times) {
    static_cast<std::vector<tactus_frame_times>*>(frames)->push_back(*times);
  };
  tactus_pacer_set_sink(pacer, keep, &measured);
  const DisplayHandle display = open_display(settings, pacer);

  sim::Workload workload(settings.workload, settings.warm_up, settings.display.refresh_hz);
  const double warm_up_s = settings.warm_up / settings.display.refresh_hz;
  {
    RenderThread render_thread(pacer, display.get());
    Particles particles;
    bool renders = false;
    Ns first_start = 0;
    double elapsed_s = -warm_up_s;
    for (int index = -settings.warm_up; elapsed_s < settings.seconds; ++index) {
      const sim::Work work = sim::on_threads(sim::EngineKind::kThreeStage, workload.next());

      tactus_virtual_display_acquire(display.get());
      const tactus_frame frame = tactus_wait_frame(pacer);
      const Ns end = particles.simulate_until(frame.start_ns + work[TACTUS_STAGE_GAME]);
      tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, end);
      // A capture with one CPU time has nothing for a render thread, which would only add a hop.
      renders = renders || work[TACTUS_STAGE_RENDER] > 0;
      if (renders) {
        render_thread.render(frame.id, work);
      } else {
        tactus_virtual_display_present(display.get(), frame.id, work[TACTUS_STAGE_GPU]);
      }

      if (index == 0) first_start = frame.start_ns;
      elapsed_s = index < 0 ? index / settings.display.refresh_hz
                            : to_ms(frame.start_ns - first_start) / 1e3;
      done = (warm_up_s + elapsed_s) / (warm_up_s + settings.seconds);
    }
  }
  tactus_virtual_display_finish(display.get());
  tactus_pacer_set_sink(pacer, nullptr, nullptr);
  return measured;
}

/// Adds the waits of the run's last frame, which are the gaps between its stages' work.
void add_waits(Run& run, Ns held, std::uint32_t frames_in_flight) {
  const auto index = static_cast<std::uint32_t>(run.frames.size() - 1);
  if (index == 0) return;
  const auto& now = run.frames[index].stages;
  const auto& before = run.frames[index - 1].stages;
  const auto add = [&](tactus_stage stage, Ns begin, Ns end, WaitCause cause, std::uint32_t back) {
    if (!known(begin) || !known(end) || end <= begin) return;
    run.waits.push_back({begin, end, index, index - back, stage, cause});
  };

  const Ns start = run.frames[index].start;
  if (index >= frames_in_flight) {
    add(TACTUS_STAGE_GAME, before[TACTUS_STAGE_GAME].end,
        run.frames[index - frames_in_flight].displayed, WaitCause::kDisplay, frames_in_flight);
  }
  if (known(held)) add(TACTUS_STAGE_GAME, start - held, start, WaitCause::kPacer, 0);
  const bool rendered = known(now[TACTUS_STAGE_RENDER].end);
  add(TACTUS_STAGE_RENDER, before[TACTUS_STAGE_RENDER].end, now[TACTUS_STAGE_GAME].end,
      WaitCause::kGame, 0);
  add(TACTUS_STAGE_GPU, before[TACTUS_STAGE_GPU].end,
      now[rendered ? TACTUS_STAGE_RENDER : TACTUS_STAGE_GAME].end,
      rendered ? WaitCause::kRender : WaitCause::kGame, 0);
}

}  // namespace

Run play(const sim::Settings& asked, const std::function<void(double)>& progress) {
  sim::Settings settings = asked;
  settings.warm_up = std::min(
      settings.warm_up, static_cast<int>(kLongestWarmUpSeconds * settings.display.refresh_hz));

  // The game has its own thread, so that a slow terminal cannot delay a frame.
  std::atomic<double> done = 0;
  auto game = std::async(std::launch::async, [&] { return run_game(settings, done); });
  while (game.wait_for(std::chrono::milliseconds(150)) == std::future_status::timeout) {
    progress(std::min(done.load(), 1.0));
  }
  const std::vector<tactus_frame_times> measured = game.get();

  Run run = sim::empty_run(settings);
  run.origin = "virtual display";
  for (std::size_t index = settings.warm_up; index < measured.size(); ++index) {
    Frame& frame = run.frames.emplace_back(to_frame(measured[index]));
    frame.presentation = Presentation::kDirect;
    frame.sync = Sync::kVsync;
    // A game without the pacer has only the previous frame's time to go by.
    if (!sim::is_paced(settings.mode) && index > 0) {
      frame.delta = frame.start - measured[index - 1].start_ns;
    }
    add_waits(run, measured[index].held_ns, settings.engine.frames_in_flight);
  }
  return run;
}

}  // namespace tactus::demo
