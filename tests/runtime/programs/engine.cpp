// A Vulkan game for the layer to pace. Its game thread samples input and hands each frame to a
// render thread. It measures its own latency, from input to display, and never paces itself.
// Arguments are NAME=VALUE, as in read_settings; it prints its figures in the same form.

#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "library/platform/other_clock.hpp"
#include "runtime/programs/engine_hooks.hpp"
#include "tools/windows/sdl_window.hpp"
#include "tools/windows/vulkan_swapchain.hpp"
#include "tools/windows/watched_pacer.hpp"

namespace tactus::test {
namespace {

using adapters::check;
using Settings = std::map<std::string, std::string>;

Settings read_settings(int argc, char** argv) {
  Settings settings{
      {"frames", "300"}, {"threads", "2"},   {"game_ms", "3"}, {"render_ms", "3"},
      {"hook", "none"},  {"misuse", "none"}, {"max_fps", "0"}, {"recreate_every", "0"},
      {"measure", "1"},  {"second", "none"}  // Another window, on this "device" or its "own".
  };
  for (const std::string argument : std::span(argv + 1, argc - 1)) {
    const std::size_t equals = argument.find('=');
    settings.at(argument.substr(0, equals)) = argument.substr(equals + 1);
  }
  return settings;
}

double resident_kb() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(sysconf(_SC_PAGESIZE)) / 1024;
}

/// Of the threads that the layer and its adapters have started.
Ns tactus_threads_cpu() {
  Ns total = 0;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task")) {
    std::string name;
    Ns time = 0;
    std::ifstream(thread.path() / "comm") >> name;
    std::ifstream(thread.path() / "schedstat") >> time;
    if (name == "tactus") total += time;
  }
  return total;
}

/// Its adapter only asks the window system for display times, and leaves the rest to the layer.
std::unique_ptr<adapters::VulkanDevice> create_device(const adapters::SdlWindow& window,
                                                      tactus_pacer* pacer, EngineHooks* hooks) {
  adapters::VulkanOptions options = window.vulkan_options();
  options.disabled_sources = pacer != nullptr ? ~(1U << TACTUS_SOURCE_WAYLAND) : ~0U;
  if (hooks != nullptr) hooks->enable(options);
  return std::make_unique<adapters::VulkanDevice>(pacer, options);
}

/// A smaller window, which the layer should leave alone.
class SideWindow {
 public:
  SideWindow(const adapters::SdlWindow& window, adapters::VulkanDevice* shared)
      : window_(window),
        own_(shared != nullptr ? nullptr : create_device(window_, nullptr, nullptr)),
        gpu_(shared != nullptr ? *shared : *own_),
        surface_(own_ ? own_->surface : window_.vulkan_options().create_surface(gpu_.instance)),
        swapchain_(std::in_place, gpu_, tactus_window{}) {}
  ~SideWindow() {
    swapchain_.reset();
    if (!own_) vkDestroySurfaceKHR(gpu_.instance, surface_, nullptr);
  }

  void draw() {
    std::swap(gpu_.surface, surface_);  // The swapchain takes its surface from the device.
    const bool acquired = swapchain_->acquire(window_.size());
    std::swap(gpu_.surface, surface_);
    if (!acquired) return;
    swapchain_->begin({});
    check(vkQueueSubmit(gpu_.queue, 1, swapchain_->end(), swapchain_->fence()), "vkQueueSubmit");
    swapchain_->presented(
        tactus_vulkan_present(gpu_.adapter, 0, gpu_.queue, swapchain_->present_info()));
  }

 private:
  const adapters::SdlWindow& window_;
  std::unique_ptr<adapters::VulkanDevice> own_;
  adapters::VulkanDevice& gpu_;
  VkSurfaceKHR surface_;
  std::optional<adapters::VulkanSwapchain> swapchain_;
};

/// One frame behind the game thread, which waits for it where the layer cannot see. A failure on it
/// ends the program.
class RenderThread {
 public:
  void start(std::function<void()> job) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !job_; });
    job_ = std::move(job);
    changed_.notify_all();
  }

  void finish() {
    start([this] { running_ = false; });
    thread_.join();
  }

 private:
  void serve() {
    while (running_) {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return static_cast<bool>(job_); });
      lock.unlock();
      job_();
      lock.lock();
      job_ = nullptr;
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::function<void()> job_;
  bool running_ = true;
  std::thread thread_{[this] { serve(); }};
};

class Engine {
 public:
  explicit Engine(const Settings& settings)
      : settings_(settings),
        hooks_({settings.at("hook"), settings.at("misuse"),
                static_cast<std::uint32_t>(number("max_fps"))}),
        gpu_(create_device(window_, number("measure") != 0 ? own_.get() : nullptr, &hooks_)),
        swapchain_(*gpu_, window_.native()) {
    hooks_.attach(*gpu_, cleanup_);
    const std::string& second = settings.at("second");
    if (second != "none") {
      side_.emplace(side_window_.emplace("Side", 32, 32),
                    second == "device" ? gpu_.get() : nullptr);
    }
  }

  void run() {
    const bool threaded = number("threads") > 1;
    RenderThread renderer;
    const Ns thread_cpu = platform::read_clock(CLOCK_THREAD_CPUTIME_ID);
    const Ns process_cpu = platform::read_clock(CLOCK_PROCESS_CPUTIME_ID);
    for (std::uint64_t frame = 1; frame <= frames_; ++frame) {
      simulate(frame);
      if (threaded) {
        renderer.start([this, frame] { render(frame); });
      } else {
        render(frame);
      }
    }
    renderer.finish();
    print_each_frame("thread_cpu_us", platform::read_clock(CLOCK_THREAD_CPUTIME_ID) - thread_cpu);
    print_each_frame("process_cpu_us",
                     platform::read_clock(CLOCK_PROCESS_CPUTIME_ID) - process_cpu);
    print_each_frame("tactus_threads_cpu_us", tactus_threads_cpu());
    print_each_frame("in_hook_us", in_hook_);
    std::printf("memory_growth_kb=%.0f\n", resident_kb() - early_kb_);
    check(vkDeviceWaitIdle(gpu_->device), "vkDeviceWaitIdle");
    std::printf("reflex_reports=%d\n", hooks_.sound_reports());
    std::printf("late_signals=%d\n", hooks_.late_signals());
    print_figures(own_.finish());
  }

 private:
  [[nodiscard]] double number(const char* name) const { return std::stod(settings_.at(name)); }

  void simulate(std::uint64_t frame) {
    const Ns asked = tactus_now();
    hooks_.wait_for_input(frame);
    in_hook_ += tactus_now() - asked;
    hooks_.mark(frame, runtime::nv::kSimulationStart);
    if (measuring_) tactus_begin_frame(own_.get(), tactus_now());
    SDL_PumpEvents();
    adapters::work_for(game_work_);
    hooks_.mark(frame, runtime::nv::kSimulationEnd);
  }

  void render(std::uint64_t frame) {
    hooks_.mark(frame, runtime::nv::kRenderStart);
    const std::uint32_t stretch = recreate_every_ > 0 ? frame / recreate_every_ % 2 : 0;
    while (!swapchain_.acquire({kSize + stretch, kSize})) {
    }
    swapchain_.begin({{static_cast<float>(frame % 64) / 64}});
    adapters::work_for(render_work_);
    VkSubmitInfo submit = *swapchain_.end();
    VkPresentInfoKHR present = *swapchain_.present_info();
    hooks_.use_swapchain(present.pSwapchains[0]);
    const runtime::nv::SubmissionId submission{.present_id = frame};
    const VkPresentIdKHR id{VK_STRUCTURE_TYPE_PRESENT_ID_KHR, nullptr, 1, &frame};
    if (hooks_.sends_ids()) submit.pNext = &submission, present.pNext = &id;
    check(vkQueueSubmit(gpu_->queue, 1, &submit, swapchain_.fence()), "vkQueueSubmit");
    hooks_.mark(frame, runtime::nv::kRenderEnd);

    hooks_.mark(frame, runtime::nv::kPresentStart);
    swapchain_.presented(tactus_vulkan_present(gpu_->adapter, frame, gpu_->queue, &present));
    hooks_.mark(frame, runtime::nv::kPresentEnd);
    if (side_) side_->draw();
    if (frame == frames_ / 5 + 1) early_kb_ = resident_kb();
  }

  void print_each_frame(const char* name, Ns total) const {
    std::printf("%s=%.1f\n", name, 1000 * to_ms(total) / static_cast<double>(frames_));
  }

  /// Of the last three quarters.
  static void print_figures(const std::vector<Frame>& all) {
    if (all.size() < 8) return;
    const auto frames = std::span(all).subspan(all.size() / 4);
    Ns latency = 0;
    double displayed = 0;
    for (const Frame& frame : frames) {
      if (known(frame.displayed)) latency += frame.displayed - frame.start, ++displayed;
    }
    const double seconds = to_ms(frames.back().start - frames.front().start) / 1000;
    std::printf("fps=%.2f\n", static_cast<double>(frames.size() - 1) / seconds);
    if (displayed > 0) std::printf("latency_ms=%.2f\n", to_ms(latency) / displayed);
  }

  static constexpr std::uint32_t kSize = 64;

  Settings settings_;
  const std::uint64_t frames_ = std::stoull(settings_.at("frames"));
  const std::uint64_t recreate_every_ = std::stoull(settings_.at("recreate_every"));
  const Ns game_work_ = from_ms(number("game_ms"));
  const Ns render_work_ = from_ms(number("render_ms"));
  const bool measuring_ = number("measure") != 0;
  adapters::WatchedPacer own_{TACTUS_MODE_OFF};
  adapters::SdlWindow window_{"Engine", kSize, kSize};
  std::optional<adapters::SdlWindow> side_window_;  ///< It quits SDL, so it outlives the device.
  EngineHooks hooks_;
  std::unique_ptr<adapters::VulkanDevice> gpu_;
  adapters::VulkanSwapchain swapchain_;
  adapters::Cleanup cleanup_;
  std::optional<SideWindow> side_;
  double early_kb_ = 0;
  Ns in_hook_ = 0;
};

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) try {
  tactus::test::Engine(tactus::test::read_settings(argc, argv)).run();
} catch (const std::exception& error) {
  std::fprintf(stderr, "engine: %s\n", error.what());
  return 1;
}
