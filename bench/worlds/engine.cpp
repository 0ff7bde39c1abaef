#include "engine.hpp"

#include <algorithm>
#include <utility>

#include "adapters/model/display.hpp"
#include "dice.hpp"
#include "messenger.hpp"
#include "tools/sim/drive/driver.hpp"

namespace tactus::bench {
namespace {

using sim::Driver;
using sim::Report;

/// The share of a stage's work that needs all of the stage before.
constexpr double kLastPass = 0.1;

Ns share(Ns work, double fraction) {
  return to_ns(static_cast<double>(work) * fraction);
}

class Engine {
 public:
  Engine(const World& world, tactus_mode mode)
      : world_(world),
        messenger_(world, mode, frames),
        display_({.kind = world.display_kind(),
                  .period_ns = world.period(),
                  .latch = world.latch,
                  .max_hold = to_ns(world.hold_refreshes * world.period()),
                  .swap_interval =
                      world.swap_chain_keeps_interval ? static_cast<int>(world.swap_interval) : 1}),
        dice_(world.seed, 2) {}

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
    for (std::uint32_t image = 0; image < world_.generated_frames; ++image) {
      present_generated(image, hold(image, upstream.end));
    }
    present(hold(world_.generated_frames, upstream.end));
  }

  [[nodiscard]] tactus_pacer* pacer() const { return messenger_.pacer(); }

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
    Ns earliest = std::max(free_[stage], upstream.hands_over);
    if (stage == TACTUS_STAGE_GPU && world_.quirk == Quirk::kGpuWaitsForBuffer &&
        frames.size() > 2) {
      earliest = std::max(earliest, released_[frames.size() - 3]);
    }
    const Ns end = std::max(earliest + own, upstream.end + last_pass);
    Ns resumed = end - own;
    if (world_.quirk == Quirk::kWaitsReportedAsWork) {
      resumed = stage == world_.heavy_stage && stage != 0
                    ? std::max(free_[stage], frames.back().start)
                    : earliest;
    } else if (world_.pauses_for_input && resumed > earliest) {
      post_span(Report::kSpan, stage, earliest, earliest + own - last_pass);
      resumed = end - last_pass;
    }
    free_[stage] = end;
    upstream = {end - share(own, world_.overlap), end};
    const Ns async_begin = std::max(end, async_free_);
    if (async == 0) return post_span(Report::kStage, stage, resumed, end);
    async_free_ = async_begin + async;
    if (world_.quirk == Quirk::kAsyncReportedFirst) {
      post_span(Report::kSpan, stage, async_begin, async_free_);
      post_span(Report::kStage, stage, resumed, end);
    } else {
      post_span(Report::kSpan, stage, resumed, end);
      post_span(Report::kStage, stage, async_begin, async_free_);
      upstream.end = async_free_;
    }
  }

  /// Returns when an image reaches the swap chain.
  Ns hold(std::uint32_t image, Ns ready) {
    if (world_.cadence == Cadence::kNone) return ready;
    std::size_t presenter = TACTUS_STAGE_GPU - 1;
    while (world_.stage_ms[presenter] == 0) --presenter;
    Ns& thread_free = world_.hold_blocks_stage ? free_[presenter] : presenter_free_;
    if (!world_.hold_blocks_stage) thread_free = std::max(thread_free, ready);
    thread_free = messenger_.next_present(frames.size(), image, thread_free);
    return std::max(ready, thread_free);
  }

  void present_generated(std::uint32_t image, Ns ready) {
    const bool mailbox = world_.screen == Screen::kMailbox;
    const Ns taken = mailbox ? display_.next_vblank(ready + world_.latch) : display_.flip(ready);
    const Ns shown = world_.compositor ? display_.next_vblank(taken + 1) : taken;
    // Which generated images a mailbox drops is not followed, so none is reported there.
    if (mailbox) return;
    const Ns stamp = shown + share(world_.timestamp_error, dice_.between(0, 1));
    driver_.post(
        arrival(stamp + Driver::kFlipReportDelay),
        {.kind = Report::kGenerated, .frame_id = frames.size(), .end = stamp, .image = image});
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

  const World& world_;
  Messenger messenger_;
  Driver driver_{messenger_};
  model::Display display_;
  Dice dice_;
  std::array<Ns, TACTUS_STAGE_COUNT> free_{};
  Ns presenter_free_ = 0;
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
