#pragma once

#include <gtest/gtest.h>
#include <tactus/tactus.h>

#include <algorithm>
#include <functional>
#include <random>
#include <span>

#include "reference.hpp"
#include "tools/sim/pipeline.hpp"

namespace tactus::test {

using bench::Case;
using bench::Score;
using sim::Report;

inline constexpr Case k60Hz = bench::kCases[0];
inline constexpr Case k144Hz = bench::kCases[1];
inline constexpr Case kVariable = bench::kCases[2];
inline constexpr Case kImmediate = bench::kCases[3];

/// The reference pipeline around a real pacer, with seeded noise and a hook on every report.
class Rig {
 public:
  /// Returns false to lose the report.
  using Filter = std::function<bool(Ns& arrival, Report& report)>;
  using Facts = std::function<tactus_presentation(const Report& flip)>;

  Rig(const Case& on, const tactus_pacer_config& config, unsigned seed = 1,
      const sim::EngineSettings& engine = {.kind = sim::EngineKind::kTwoStage})
      : cpu_ms(on.cpu_ms),
        gpu_ms(on.gpu_ms),
        throttle_(config),
        engine_(*this, {.engine = engine, .display = on.pipeline().display}),
        random_(seed) {}

  double cpu_ms;
  double gpu_ms;
  double noise = 0.03;  ///< The standard deviation of each stage's time, as a fraction.
  Filter filter;
  /// Reports each flip as what the function returns.
  void report_flips_with(Facts facts) { throttle_.presentation = std::move(facts); }
  /// Makes the engine's sleeps end on multiples of this, as a coarse timer would.
  void set_timer(Ns tick) { throttle_.tick = tick; }
  /// Makes the engine keep to the first start that it is given, whatever is reported meanwhile.
  void ask_once() { throttle_.asks_once = true; }

  const Frame& step(double cpu, double gpu) { return engine_.step({vary(cpu), 0, 0, vary(gpu)}); }

  /// Runs frames at the present load and scores them.
  Score run(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) step(cpu_ms, gpu_ms);
    return score_last(count);
  }

  Score score_last(std::size_t count) { return bench::score(last(count), display()); }
  std::span<const Frame> last(std::size_t count) {
    return std::span(engine_.run().frames).last(count);
  }
  [[nodiscard]] const std::vector<Ns>& generated_flips() const { return engine_.generated_flips(); }
  void forget_frames() {
    std::vector<Frame>& frames = engine_.run().frames;
    frames.erase(frames.begin(), frames.end() - 1);
  }
  Ns now() { return last(1)[0].start; }

  model::DisplaySpec display() { return engine_.display().spec(); }
  void set_display(const model::DisplaySpec& spec) { engine_.display().change(spec); }
  void set_refresh(double hertz) {
    set_display({display().kind, period_of(hertz), last(1)[0].displayed, display().latch});
  }
  void set_latch(double ms) {
    model::DisplaySpec spec = display();
    spec.latch = from_ms(ms);
    set_display(spec);
  }

  void send(Ns arrival, const Report& report) { engine_.send(arrival, report); }
  double uniform(double least, double most) {
    return std::uniform_real_distribution(least, most)(random_);
  }

  tactus_pacer* pacer() { return throttle_.real.pacer(); }
  tactus_status status() { return tactus_pacer_status(pacer()); }

 private:
  struct CoarseSleeper final : sim::Throttle {
    explicit CoarseSleeper(const tactus_pacer_config& config) : real(config) {}
    Ns next_start(Ns now) override {
      if (!asks_once || !known(start)) start = real.next_start(now);
      return start > now ? (start + tick - 1) / tick * tick : start;
    }
    tactus_frame begin_frame(Ns now) override {
      start = kUnknown;
      return real.begin_frame(now);
    }
    Ns next_present(std::uint64_t frame_id, std::uint32_t image, Ns now) override {
      return real.next_present(frame_id, image, now);
    }
    void report(const Report& report) override {
      if (!presentation || report.kind != Report::kDisplayed) return real.report(report);
      const tactus_presentation facts = presentation(report);
      tactus_report_presentation(real.pacer(), &facts);
    }

    sim::PacerThrottle real;
    Facts presentation;
    Ns tick = 1;
    bool asks_once = false;
    Ns start = kUnknown;
  };

  class Engine final : public sim::Pipeline {
   public:
    Engine(Rig& rig, const sim::Settings& settings)
        : Pipeline(settings, &rig.throttle_), rig_(rig) {}
    void send(Ns arrival, const Report& report) { Pipeline::post(arrival, report); }

   private:
    void post(Ns arrival, const Report& original) override {
      Report report = original;
      if (!rig_.filter || rig_.filter(arrival, report)) send(arrival, report);
    }
    Rig& rig_;
  };

  Ns vary(double ms) {
    return from_ms(ms * std::max(0.05, 1 + noise * std::normal_distribution()(random_)));
  }

  CoarseSleeper throttle_;
  Engine engine_;
  std::mt19937 random_;
};

inline tactus_pacer_config unpaced(const Case& on) {
  tactus_pacer_config config = on.config();
  config.mode = TACTUS_MODE_OFF;
  return config;
}

inline Case with_work(Case on, double cpu_ms, double gpu_ms) {
  on.cpu_ms = cpu_ms;
  on.gpu_ms = gpu_ms;
  return on;
}

/// Runs each test on several seeds, both told the kind of display and left to find it.
class Paced : public testing::TestWithParam<std::tuple<bool, unsigned>> {
 protected:
  static unsigned seed() { return std::get<1>(GetParam()); }
  static tactus_pacer_config config(const Case& on) {
    tactus_pacer_config config = on.config();
    if (!std::get<0>(GetParam())) config.display.kind = TACTUS_DISPLAY_AUTO;
    return config;
  }
  static Rig rig(const Case& on) { return {on, config(on), seed()}; }

  /// Scores the same script paced and unpaced.
  template <typename Script>
  static std::pair<Score, Score> compare(const Case& on, Script script) {
    Rig paced = rig(on);
    Rig free(on, unpaced(on), seed());
    return {script(paced), script(free)};
  }

 public:
  static auto variants() { return testing::Combine(testing::Bool(), testing::Range(1U, 3U)); }
  static std::string name(const testing::TestParamInfo<ParamType>& info) {
    return (std::get<0>(info.param) ? "told_" : "auto_") + std::to_string(std::get<1>(info.param));
  }
};

/// Lets the pacer settle, then scores it.
inline Score settled(Rig& rig) {
  rig.run(300);
  return rig.run(3000);
}

}  // namespace tactus::test
