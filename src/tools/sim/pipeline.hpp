#pragma once

#include <array>
#include <optional>

#include "adapters/model/swap_chain.hpp"
#include "library/record/run.hpp"
#include "tools/sim/drive/driver.hpp"
#include "tools/sim/settings.hpp"

namespace tactus::sim {

/// A frame's work as an engine's threads share it out.
Work on_threads(EngineKind engine, Work work);

/// An engine and its display in virtual time. A frame waits only for earlier ones, so each is
/// worked out whole, in constant time.
class Pipeline {
 public:
  /// With no throttle, only the engine's own brakes hold a frame back.
  Pipeline(const Settings& settings, Throttle* throttle);
  Pipeline(const Pipeline&) = delete;
  virtual ~Pipeline() = default;

  /// Runs one frame and returns it. Its delta is the throttle's, if there is one.
  Frame& step(const Work& work);

  /// Replaces run(), which from now on gets the waits as well as the frames if asked.
  void start_recording(Run run, bool with_waits);

  [[nodiscard]] Run& run() { return run_; }
  /// When each generated image of run()'s frames was displayed, in order; kUnknown if it never was.
  [[nodiscard]] const std::vector<Ns>& generated_flips() const { return generated_flips_; }
  [[nodiscard]] model::Display& display() { return swap_chain_.display(); }

 protected:
  /// Every report passes through here, so that a subclass can delay, alter or lose it.
  virtual void post(Ns arrival, const Report& report);

 private:
  class Stage;

  /// What later frames may wait for.
  struct Past {
    std::array<Ns, TACTUS_STAGE_COUNT> free{};  ///< When each stage could take the next frame.
    Ns occlusion_results = 0;
  };

  /// Passes reports on, but for the display of a frame that turned out to be discarded.
  class Relay final : public Throttle {
   public:
    explicit Relay(Throttle* throttle) : throttle_(throttle) {}
    Ns next_start(Ns now) override { return throttle_->next_start(now); }
    tactus_frame begin_frame(Ns now) override { return throttle_->begin_frame(now); }
    void report(const Report& report) override;
    Ns next_present(std::uint64_t frame_id, std::uint32_t image, Ns now) override {
      return throttle_->next_present(frame_id, image, now);
    }

   private:
    Throttle* throttle_;
    std::vector<std::uint64_t> discarded_;
  };

  void start(Stage& game, Frame& frame);
  void run_render(Stage& render, const Stage& game, const Work& work);
  void run_submit(Stage& submit, const Stage& render, Frame& frame);
  void run_gpu(Stage& gpu, const Stage& feeder);
  void flip(Frame& frame);
  Ns time_to_present(std::uint32_t image, Ns ready);
  void discard_previous_image(std::uint32_t image, Ns time);
  [[nodiscard]] Past& past(std::size_t back) { return past_[(id_ - back) % past_.size()]; }
  [[nodiscard]] bool unreal() const { return engine_.kind == EngineKind::kUnreal; }

  EngineSettings engine_;
  bool sync1_;
  bool composed_;
  model::SwapChain swap_chain_;
  Relay relay_;
  std::optional<Driver> driver_;
  std::array<Past, 4> past_{};
  std::uint64_t id_ = 0;  ///< Of the frame being worked out.
  double next_capped_start_ = 0;
  bool with_waits_ = false;
  Run run_;
  std::vector<Ns> generated_flips_;
  Ns last_present_ = 0;
};

}  // namespace tactus::sim
