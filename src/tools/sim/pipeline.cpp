#include "tools/sim/pipeline.hpp"

#include <algorithm>
#include <utility>

namespace tactus::sim {
namespace {

// Points within a stage, as shares of its work.
constexpr double kNeedsOcclusionResults = 0.1;  ///< The render thread's visibility pass.
constexpr double kHasOcclusionResults = 0.25;   ///< The end of the GPU's depth pass.
/// What follows needs all of the stage before and, on the GPU, a back buffer.
constexpr double kLastPass = 0.9;

constexpr std::array<WaitCause, TACTUS_STAGE_COUNT> kStageAsCause = {
    WaitCause::kGame, WaitCause::kRender, WaitCause::kSubmit, WaitCause::kGpu};

model::DisplaySpec spec_of(const Settings& settings) {
  const DisplaySettings& display = settings.display;
  const double period = period_of(display.refresh_hz);
  return {.kind = display.kind,
          .period_ns = period,
          .latch = from_ms(display.latch_ms),
          .max_hold = to_ns(display.hold_refreshes * period),
          .waits_for_late_frames = display.waits_for_late_frames,
          .swap_interval =
              settings.engine.swap_chain_keeps_interval ? settings.engine.swap_interval : 1};
}

}  // namespace

Work on_threads(EngineKind engine, Work work) {
  if (engine != EngineKind::kUnreal) {
    work[TACTUS_STAGE_RENDER] += std::exchange(work[TACTUS_STAGE_SUBMIT], 0);
  }
  if (engine == EngineKind::kTwoStage) {
    work[TACTUS_STAGE_GAME] += std::exchange(work[TACTUS_STAGE_RENDER], 0);
  }
  return work;
}

/// One stage's way through one frame. It records each wait, and reports each span of work.
class Pipeline::Stage {
 public:
  Stage(Pipeline& pipeline, tactus_stage stage, const Work& work, Frame& frame)
      : pipeline_(pipeline),
        stage_(stage),
        work_(work[stage]),
        hand_off_after_(share(1 - pipeline.engine_.overlap)),
        times_(frame.stages[stage]),
        now_(pipeline.past(1).free[stage]) {}

  [[nodiscard]] Ns now() const { return now_; }

  /// Waits, if need be, for something that the frame `back` before this one does at `time`.
  void wait(Ns time, WaitCause cause, std::size_t back = 0) {
    if (time <= now_) return;
    Run& run = pipeline_.run_;
    const std::size_t frame = run.frames.size() - 1;
    if (pipeline_.with_waits_ && back <= frame) {
      run.waits.push_back({now_, time, static_cast<std::uint32_t>(frame),
                           static_cast<std::uint32_t>(frame - back), stage_, cause});
    }
    if (!known(times_.end)) report(Report::kSpan);
    now_ = time;
  }

  void wait_for_input(const Stage& feeder) { wait(feeder.hand_off_, kStageAsCause[feeder.stage_]); }

  /// Works up to the last pass, and waits until the feeder has no more to send.
  void reach_last_pass(const Stage& feeder) {
    work_to(kLastPass);
    wait(feeder.times_.end, kStageAsCause[feeder.stage_]);
  }

  void work_to(double fraction) {
    const Ns done = share(fraction);
    if (!known(times_.begin)) times_.begin = now_;
    if (!known(span_begin_)) span_begin_ = now_;
    if (!known(hand_off_) && done >= hand_off_after_ && (done > 0 || fraction == 1)) {
      hand_off_ = now_ + hand_off_after_ - done_;
    }
    now_ += done - std::exchange(done_, done);
  }

  void finish_work() {
    work_to(1);
    times_.end = now_;
    times_.work = work_;
    report(Report::kStage);
    release();
  }

  void release() { pipeline_.past(0).free[stage_] = now_; }

 private:
  [[nodiscard]] Ns share(double fraction) const {
    return static_cast<Ns>(static_cast<double>(work_) * fraction);
  }

  void report(Report::Kind kind) {
    const Ns begin = std::exchange(span_begin_, kUnknown);
    if (!known(begin) || begin == now_) return;
    const Ns delay = stage_ == TACTUS_STAGE_GPU ? Driver::kGpuReportDelay : 0;
    pipeline_.post(now_ + delay, {kind, pipeline_.id_, now_, begin, stage_});
  }

  Pipeline& pipeline_;
  tactus_stage stage_;
  Ns work_;
  Ns hand_off_after_;  ///< This much work, the next stage may begin.
  StageTimes& times_;
  Ns now_;
  Ns done_ = 0;
  Ns span_begin_ = kUnknown;
  Ns hand_off_ = kUnknown;
};

Pipeline::Pipeline(const Settings& settings, Throttle* throttle)
    : engine_(settings.engine),
      sync1_(settings.mode == Mode::kSync1),
      composed_(settings.display.compositor),
      swap_chain_(spec_of(settings), composed_),
      relay_(throttle) {
  if (throttle != nullptr) driver_.emplace(relay_);
  if (is_paced(settings.mode)) engine_.max_fps = 0;  // The pacer keeps the cap.
}

void Pipeline::start_recording(Run run, bool with_waits) {
  run_ = std::move(run);
  generated_flips_.clear();
  with_waits_ = with_waits;
}

Frame& Pipeline::step(const Work& frame_work) {
  ++id_;
  const Work work = on_threads(engine_.kind, frame_work);
  Frame& frame = run_.frames.emplace_back();
  Stage game(*this, TACTUS_STAGE_GAME, work, frame);
  Stage render(*this, TACTUS_STAGE_RENDER, work, frame);
  Stage submit(*this, TACTUS_STAGE_SUBMIT, work, frame);
  Stage gpu(*this, TACTUS_STAGE_GPU, work, frame);

  start(game, frame);
  game.finish_work();
  const Stage* feeder = &game;
  if (engine_.kind != EngineKind::kTwoStage) {
    run_render(render, game, work);
    feeder = &render;
  }
  frame.present_begin = frame.present_end = feeder->now();
  if (unreal()) {
    run_submit(submit, render, frame);
    feeder = &submit;
  }
  run_gpu(gpu, *feeder);
  flip(frame);
  return frame;
}

void Pipeline::start(Stage& game, Frame& frame) {
  if (unreal()) {
    // With thread lag, the previous frame has only to begin rendering: the one before must end.
    const std::size_t render_back = engine_.one_frame_thread_lag ? 2 : 1;
    const std::size_t submit_back = sync1_ ? render_back : render_back + 1;
    game.wait(past(render_back).free[TACTUS_STAGE_RENDER], WaitCause::kRender, render_back);
    game.wait(past(submit_back).free[TACTUS_STAGE_SUBMIT], WaitCause::kSubmit, submit_back);
  } else {
    const std::size_t back = std::max(1, engine_.frames_in_flight - (sync1_ ? 1 : 0));
    game.wait(swap_chain_.flip_before(back), WaitCause::kDisplay, back);
  }
  if (engine_.max_fps > 0) {
    game.wait(to_ns(next_capped_start_), WaitCause::kFrameCap);
    next_capped_start_ = static_cast<double>(game.now()) + period_of(engine_.max_fps);
  }
  if (driver_) {
    const tactus_frame begun = driver_->wait_frame(game.now());
    game.wait(begun.start_ns, WaitCause::kPacer);
    frame.delta = begun.delta_ns;
  }
  frame.start = game.now();
}

void Pipeline::run_render(Stage& render, const Stage& game, const Work& work) {
  render.wait_for_input(game);
  if (unreal() && engine_.occlusion_queries) {
    render.work_to(kNeedsOcclusionResults);
    // The queries brake a render thread that is ahead, but do not starve the GPU: the real engine
    // streams its commands, which a stage here cannot. So where they would, older results serve.
    const Past& previous = past(1);
    const Ns gpu_busy_for = previous.free[TACTUS_STAGE_GPU] - previous.occlusion_results;
    if (work[TACTUS_STAGE_RENDER] + work[TACTUS_STAGE_SUBMIT] <= gpu_busy_for) {
      render.wait(previous.occlusion_results, WaitCause::kOcclusionQueries, 1);
    }
  }
  render.reach_last_pass(game);
  render.finish_work();
}

void Pipeline::run_submit(Stage& submit, const Stage& render, Frame& frame) {
  submit.wait_for_input(render);
  submit.reach_last_pass(render);
  submit.finish_work();

  frame.present_begin = submit.now();
  const std::size_t buffers = engine_.buffers;
  submit.wait(swap_chain_.flip_before(buffers), WaitCause::kPresent, buffers);
  frame.present_end = submit.now();
  post(frame.present_end, {Report::kPresent, id_, frame.present_end, frame.present_begin});

  submit.wait(past(1).free[TACTUS_STAGE_GPU], WaitCause::kGpu, 1);
  submit.release();
}

void Pipeline::run_gpu(Stage& gpu, const Stage& feeder) {
  gpu.wait_for_input(feeder);
  gpu.work_to(kHasOcclusionResults);
  past(0).occlusion_results = gpu.now();
  gpu.reach_last_pass(feeder);
  if (unreal()) {
    // The buffer that this frame draws to leaves the screen when the frame after its last flips.
    const std::size_t back = engine_.buffers - 1;
    gpu.wait(swap_chain_.flip_before(back), WaitCause::kBackBuffer, back);
  }
  gpu.finish_work();
}

void Pipeline::flip(Frame& frame) {
  const auto generated = static_cast<std::uint32_t>(engine_.generated_frames);
  for (std::uint32_t image = 0; image < generated; ++image) {
    const model::Presented shown =
        swap_chain_.present_generated(time_to_present(image, frame.ready()));
    if (shown.replaces_previous) discard_previous_image(image, shown.flip);
    generated_flips_.push_back(shown.displayed);
    post(shown.displayed + Driver::kFlipReportDelay,
         {.kind = Report::kGenerated, .frame_id = id_, .end = shown.displayed, .image = image});
  }
  const model::Presented presented = swap_chain_.present(time_to_present(generated, frame.ready()));
  const bool tears = display().spec().kind == TACTUS_DISPLAY_IMMEDIATE && !composed_;
  frame.displayed = presented.displayed;
  frame.fate = Fate::kDisplayed;
  frame.presentation = composed_ ? Presentation::kComposed : Presentation::kDirect;
  frame.sync = tears ? Sync::kTearing : Sync::kVsync;
  post(frame.displayed + Driver::kFlipReportDelay, {Report::kDisplayed, id_, frame.displayed});

  if (presented.replaces_previous) discard_previous_image(generated, presented.flip);
}

/// The presents are made in order by a thread of their own, so a hold delays no stage.
Ns Pipeline::time_to_present(std::uint32_t image, Ns ready) {
  if (!engine_.holds_presents || !driver_) return ready;
  const Ns now = std::max(ready, last_present_);
  const Ns time = relay_.next_present(id_, image, now);
  return last_present_ = time > now ? time + Driver::kOversleep : now;
}

/// Of the image before this one of the frame's.
void Pipeline::discard_previous_image(std::uint32_t image, Ns time) {
  if (image > 0) {
    generated_flips_.back() = kUnknown;
    return;
  }
  post(time + Driver::kFlipReportDelay, {Report::kDiscarded, id_ - 1});
  if (run_.frames.size() < 2) return;
  Frame& previous = run_.frames[run_.frames.size() - 2];
  previous.displayed = kUnknown;
  previous.fate = Fate::kDiscarded;
}

void Pipeline::post(Ns arrival, const Report& report) {
  if (driver_) driver_->post(arrival, report);
}

void Pipeline::Relay::report(const Report& report) {
  if (report.kind == Report::kDiscarded) discarded_.push_back(report.frame_id);
  if (report.kind == Report::kDisplayed && std::erase(discarded_, report.frame_id) > 0) return;
  throttle_->report(report);
}

}  // namespace tactus::sim
