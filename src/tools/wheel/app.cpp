#include "tools/wheel/app.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "tools/wheel/picture.hpp"
#include "tools/wheel/renderer.hpp"
#include "tools/windows/sdl_window.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::wheel {
namespace {

tactus_mode mode_of(const Controls& controls) {
  return controls.paced ? TACTUS_MODE_ADAPTIVE : TACTUS_MODE_OFF;
}

class App {
 public:
  explicit App(const Options& options) : options_(options), controls_(options.controls) {}

  void run() {
    const Ns start = tactus_now();
    while (!quit_ && (options_.duration == 0 || tactus_now() - start < options_.duration)) {
      if (visible() && swapchain_.acquire(window_.size())) {
        run_frame();
      } else {
        SDL_WaitEventTimeout(nullptr, 50);
        read_input();
        tactus_pacer_reset(pacer_.get());
      }
    }
  }

  report::Document measurements() {
    const std::vector<Frame> frames = pacer_.finish();
    if (frames.empty()) throw std::runtime_error("the window showed no frame");
    // The first frames compile shaders and find the display.
    const Ns warm =
        frames.front().start + std::min(kSecond, (frames.back().start - frames.front().start) / 4);
    report::Document document{.title = "The wheel"};
    for (const bool paced : {false, true}) {
      Run run{.name = paced ? "adaptive" : "unpaced",
              .origin = fmt::format("tactus-wheel on {}", gpu_.properties.deviceName),
              .latency_source = fmt::format("frame start to {}", tactus_source_name(source_)),
              .delta_source = "the delta time that turned the wheel",
              .display_kind = tactus_pacer_status(pacer_.get()).display_kind,
              .refresh_period_ns =
                  static_cast<double>(tactus_vulkan_status(gpu_.adapter).refresh_period_ns)};
      for (std::size_t i = 0; i < frames.size(); ++i) {
        if (notes_[i].paced != paced || frames[i].start < warm) continue;
        Frame& frame = run.frames.emplace_back(frames[i]);
        frame.delta = notes_[i].delta;
        frame.after_gap = i > 0 && notes_[i - 1].paced != paced;
      }
      if (!run.frames.empty()) document.add(std::move(run));
    }
    return document;
  }

 private:
  /// What the pacer does not know about a frame.
  struct Note {
    Ns delta;
    bool paced;
  };

  /// A driver may block for as long as the window cannot be seen.
  [[nodiscard]] bool visible() const {
    return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) == 0;
  }

  void run_frame() {
    tactus_pacer* pacer = pacer_.get();
    const tactus_frame frame = tactus_wait_frame(pacer);
    const Controls began_with = controls_;
    quit_ = frame.id == options_.frames;
    read_input();
    const Ns delta =
        simulation_.advance(frame, began_with, tactus_pacer_status(pacer).refresh_period_ns);
    if (notes_.size() < adapters::WatchedPacer::kMostFrames) {
      notes_.push_back({delta, began_with.paced});
    }
    const bool hitch = std::exchange(hitch_wanted_, false) ||
                       (options_.hitch_every != 0 && frame.id % options_.hitch_every == 0);
    adapters::work_for(controls_.load + (hitch ? options_.hitch : 0));
    const Ns simulated = tactus_now();
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, simulated);

    read_status();
    simulation_.read_latencies(pacer);
    canvas_.clear(swapchain_.extent().width, swapchain_.extent().height);
    draw(canvas_, simulation_, {controls_, tactus_pacer_stats(pacer), source_});
    const VkSubmitInfo* batch = renderer_.record(canvas_, kBackground);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_RENDER, simulated, tactus_now());
    adapters::check(
        tactus_vulkan_submit(gpu_.adapter, frame.id, gpu_.queue, 1, batch, swapchain_.fence()),
        "vkQueueSubmit");
    swapchain_.presented(
        tactus_vulkan_present(gpu_.adapter, frame.id, gpu_.queue, swapchain_.present_info()));
  }

  void read_status() {
    const tactus_adapter_status status = tactus_vulkan_status(gpu_.adapter);
    source_ = status.source;
    if (std::exchange(problem_, status.display_problem) != status.display_problem &&
        problem_ != TACTUS_OK) {
      fmt::print(stderr, "tactus-wheel: {}\n", tactus_result_message(problem_));
    }
  }

  void read_input() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) quit_ = true;
      if (event.type == SDL_KEYDOWN) press(event.key.keysym.sym);
    }
  }

  void press(SDL_Keycode key) {
    const auto is = [key](auto... keys) { return ((key == keys) || ...); };
    if (is(SDLK_p)) toggle_pacing();
    if (is(SDLK_s)) controls_.smoothed = !controls_.smoothed;
    if (is(SDLK_h)) hitch_wanted_ = true;
    if (is(SDLK_PLUS, SDLK_EQUALS, SDLK_KP_PLUS, SDLK_UP)) controls_.load += kMillisecond;
    if (is(SDLK_MINUS, SDLK_KP_MINUS, SDLK_DOWN)) controls_.load -= kMillisecond;
    if (is(SDLK_ESCAPE, SDLK_q)) quit_ = true;
    controls_.load = std::clamp<Ns>(controls_.load, 0, kMostLoad);
  }

  void toggle_pacing() {
    controls_.paced = !controls_.paced;
    tactus_pacer_config config = tactus_pacer_get_config(pacer_.get());
    config.mode = mode_of(controls_);
    tactus_pacer_configure(pacer_.get(), &config);
  }

  Options options_;
  Controls controls_;
  adapters::WatchedPacer pacer_{mode_of(controls_)};
  adapters::SdlWindow window_{"Tactus wheel", Canvas::kWidth, Canvas::kHeight};
  adapters::VulkanDevice gpu_{pacer_.get(), window_.vulkan_options()};
  adapters::VulkanSwapchain swapchain_{gpu_, window_.native()};
  Renderer renderer_{gpu_, swapchain_};
  Simulation simulation_;
  Canvas canvas_;
  std::vector<Note> notes_;
  tactus_source source_ = TACTUS_SOURCE_NONE;
  tactus_result problem_ = TACTUS_OK;
  bool hitch_wanted_ = false;
  bool quit_ = false;
};

}  // namespace

report::Document run(const Options& options) {
  App app(options);
  app.run();
  return app.measurements();
}

}  // namespace tactus::wheel
