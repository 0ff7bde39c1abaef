#include "engine.hpp"

#include <algorithm>
#include <utility>

#include "adapters/model/display.hpp"
#include "dice.hpp"
#include "tools/sim/drive/driver.hpp"

namespace tactus::bench {
namespace {

using sim::Driver;
using sim::Report;

/// The share of a stage's work that needs all of the stage before.
constexpr double kLastPass = 0.1;

tactus_display_kind kind_of(Screen screen) {
  if (screen == Screen::kVariable) return TACTUS_DISPLAY_VARIABLE;
  return screen == Screen::kImmediate ? TACTUS_DISPLAY_IMMEDIATE : TACTUS_DISPLAY_FIXED;
}

tactus_pacer_config config_of(const World& world, tactus_mode mode) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.mode = mode;
  if (world.told == Told::kKindAndPeriod) config.display.kind = kind_of(world.screen);
  if (world.told == Told::kPeriod || world.told == Told::kKindAndPeriod) {
    config.display.refresh_period_ns = to_ns(period_of(std::round(world.hertz)));
  }
  return config;
}

Ns share(Ns work, double fraction) {
  return to_ns(static_cast<double>(work) * fraction);
}

class Engine final : sim::Throttle {
 public:
  Engine(const World& world, tactus_mode mode)
      : world_(world),
        pacer_(config_of(world, mode)),
        display_({.kind = kind_of(world.screen),
                  .period_ns = world.period(),
                  .latch = world.latch,
                  .max_hold = to_ns(world.hold_refreshes * world.period())}),
        dice_(world.seed, 2) {
    if (world.told == Told::kAdvertisedRate) tactus_report_refresh(pacer(), to_ns(world.period()));
  }

  void run_frame(const sim::Work& work, const Watcher& watcher) {
    const std::size_t index = frames.size();
    const auto in_flight = static_cast<std::size_t>(world_.frames_in_flight);
    const Ns asked = std::max(free_[0], index >= in_flight ? released_[index - in_flight] : 0);
    const tactus_frame begun = driver_.wait_frame(asked);
    if (watcher) watcher(index, pacer());
    frames.push_back({asked, begun.start_ns, begun.delta_ns});

    Upstream upstream{begun.start_ns, begun.start_ns};
    for (std::size_t stage = 0; stage < work.size(); ++stage) {
      if (world_.stage_ms[stage] > 0) run_stage(static_cast<tactus_stage>(stage), work, upstream);
    }
    frames.back().ready = upstream.end;
    present(upstream.end);
  }

  [[nodiscard]] tactus_pacer* pacer() const { return pacer_.pacer(); }

  std::vector<PlayedFrame> frames;

 private:
  struct Upstream {
    Ns hands_over;
    Ns end;
  };

  void run_stage(tactus_stage stage, const sim::Work& work, Upstream& upstream) {
    const Ns async = stage == TACTUS_STAGE_GPU ? share(work[stage], world_.async_share) : 0;
    const Ns own = work[stage] - async;
    const Ns last_pass = share(own, kLastPass);
    const Ns earliest = std::max(free_[stage], upstream.hands_over);
    const Ns end = std::max(earliest + own, upstream.end + last_pass);
    Ns resumed = end - own;
    if (world_.pauses_for_input && resumed > earliest) {
      post_span(Report::kSpan, stage, earliest, earliest + own - last_pass);
      resumed = end - last_pass;
    }
    post_span(async > 0 ? Report::kSpan : Report::kStage, stage, resumed, end);
    free_[stage] = end;
    upstream = {end - share(own, world_.overlap), end};
    if (async == 0) return;
    const Ns async_begin = std::max(end, async_free_);
    upstream.end = async_free_ = async_begin + async;
    post_span(Report::kStage, stage, async_begin, async_free_);
  }

  void present(Ns ready) {
    const std::size_t index = frames.size() - 1;
    const bool mailbox = world_.screen == Screen::kMailbox;
    const Ns taken = mailbox ? display_.next_vblank(ready + world_.latch) : display_.flip(ready);
    const Ns shown = world_.compositor ? display_.next_vblank(taken + 1) : taken;
    if (mailbox && index > 0 && frames[index - 1].displayed == shown) {
      frames[index - 1].displayed = kUnknown;
      released_[index - 1] = std::min(released_[index - 1], ready);
      driver_.post(arrival(ready), {Report::kDiscarded, index});
    }
    frames[index].displayed = shown;
    released_.push_back(world_.in_flight_until_shown ? shown : (mailbox ? ready : taken));
    const Ns stamp = shown + share(world_.timestamp_error, dice_.between(0, 1));
    driver_.post(arrival(stamp + Driver::kFlipReportDelay), {Report::kDisplayed, index + 1, stamp});
  }

  void post_span(Report::Kind kind, tactus_stage stage, Ns begin, Ns end) {
    Ns time = stage == TACTUS_STAGE_GPU ? arrival(end + Driver::kGpuReportDelay) : end;
    // A stage's last span is reported last.
    if (kind == Report::kStage) time = std::max(time, std::exchange(span_arrival_, 0));
    if (kind == Report::kSpan) span_arrival_ = std::max(span_arrival_, time);
    driver_.post(time, {kind, frames.size(), end, begin, stage});
  }

  /// When a GPU or display report arrives that would be prompt at `time`.
  Ns arrival(Ns time) {
    return time + share(world_.report_delay, world_.delay_varies ? dice_.between(0, 1) : 1);
  }

  Ns next_start(Ns now) override { return pacer_.next_start(now); }
  tactus_frame begin_frame(Ns now) override { return pacer_.begin_frame(now); }
  void report(const Report& report) override {
    const bool replaced = !known(frames[report.frame_id - 1].displayed);
    if (report.kind != Report::kDisplayed || !replaced) pacer_.report(report);
  }

  const World& world_;
  sim::PacerThrottle pacer_;
  Driver driver_{*this};
  model::Display display_;
  Dice dice_;
  std::array<Ns, TACTUS_STAGE_COUNT> free_{};
  Ns async_free_ = 0;
  Ns span_arrival_ = 0;
  std::vector<Ns> released_;  ///< When each frame stopped being in flight.
};

}  // namespace

std::vector<PlayedFrame> play(const World& world, std::span<const sim::Work> work, tactus_mode mode,
                              const Watcher& watcher) {
  Engine engine(world, mode);
  engine.frames.reserve(work.size());
  for (const sim::Work& frame : work) engine.run_frame(frame, watcher);
  return std::move(engine.frames);
}

}  // namespace tactus::bench
