#include <gtest/gtest.h>

#include <atomic>
#include <tactus/tactus.hpp>
#include <thread>

#include "library/base/time.hpp"
#include "support/allocations.hpp"

namespace tactus {
namespace {

/// A pacer that would sleep for a second before its next frame.
class Sleeper : public testing::Test {
 protected:
  Sleeper() {
    tactus_pacer_config config = tactus_pacer_default_config();
    config.max_fps = 1;
    pacer.configure(config);
    first = pacer.wait_frame();
  }

  /// Whether `interrupt` ends the sleep early. A stalled machine can hide that, so it tries again.
  template <typename Interrupt>
  bool cut_short_by(Interrupt interrupt) {
    for (int attempt = 0; attempt < 20; ++attempt) {
      const tactus_pacer_config config = pacer.config();
      const Ns due = pacer.next_start(tactus_now());
      tactus_frame next;
      std::thread game([&] { next = pacer.wait_frame(); });
      tactus_wait_until(tactus_now() + 5 * kMillisecond);
      interrupt();
      game.join();
      if (next.start_ns < due) return true;
      pacer.configure(config);
    }
    return false;
  }

  Pacer pacer;
  tactus_frame first;
};

TEST_F(Sleeper, CanBeWokenAndDoesNotHoldUpReports) {
  EXPECT_TRUE(cut_short_by([&] {
    pacer.report_stage(first.id, TACTUS_STAGE_GAME, first.start_ns, first.start_ns + 1);
    pacer.status();
    pacer.wake();
  }));
}

TEST_F(Sleeper, PlansAgainWhenTheSettingsChange) {
  EXPECT_TRUE(cut_short_by([&] { pacer.configure(tactus_pacer_default_config()); }));
}

TEST(Threads, AFrameNeverStartsBeforeItsCap) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.max_fps = 500;
  Pacer pacer(config);
  const Ns first = pacer.wait_frame().start_ns;
  for (Ns i = 1; i <= 20; ++i) ASSERT_GE(pacer.wait_frame().start_ns, first + 2 * i * kMillisecond);
}

// CI also runs this under ThreadSanitizer.
TEST(Threads, ReportsComeFromThreeThreadsWhileSettingsChange) {
  constexpr std::uint64_t kFrames = 400;
  Pacer pacer;
  std::uint64_t sunk = 0;
  const tactus_frame_sink count = [](void* total, const tactus_frame_times*) {
    ++*static_cast<std::uint64_t*>(total);
  };
  tactus_pacer_set_sink(pacer.get(), count, &sunk);

  // Each thread hands its frames to the next. Relaxed, so that only the pacer orders their calls.
  std::array<std::atomic<std::uint64_t>, 4> done{};
  const auto await = [&](std::size_t step, std::uint64_t id) {
    while (done[step].load(std::memory_order_relaxed) < id)
      tactus_wait_until(tactus_now() + 200 * kMicrosecond);
  };
  const auto follow = [&](std::size_t step, auto report) {
    return std::thread([&, step, report] {
      for (std::uint64_t id = 1; id <= kFrames; ++id) {
        await(step - 1, id);
        report(id);
        done[step].store(id, std::memory_order_relaxed);
      }
    });
  };
  std::array threads{
      follow(1, [&](std::uint64_t id) { const StageScope render(pacer, id, TACTUS_STAGE_RENDER); }),
      follow(2, [&](std::uint64_t id) { const StageScope gpu(pacer, id, TACTUS_STAGE_GPU); }),
      follow(3, [&](std::uint64_t id) {
        pacer.report_displayed(id, tactus_now());
        tactus_pacer_config config = pacer.config();
        config.max_fps = id % 2 == 0 ? 2000 : 3000;
        pacer.configure(config);
        pacer.stats();
      })};

  for (std::uint64_t id = 1; id <= kFrames; ++id) {
    if (id > 3) await(3, id - 3);
    EXPECT_EQ(pacer.wait_frame().id, id);
    {
      const StageScope game(pacer, id, TACTUS_STAGE_GAME);
    }
    done[0].store(id, std::memory_order_relaxed);
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(pacer.status().ignored_reports, 0U);
  tactus_pacer_set_sink(pacer.get(), nullptr, nullptr);
  EXPECT_EQ(sunk, kFrames);
}

TEST(Allocation, NoCallAllocatesAfterCreation) {
  const std::size_t at_first = test::allocations();
  Pacer pacer;
  VsyncClock clock;
  const std::size_t created = test::allocations();
  ASSERT_GT(created, at_first);

  tactus_pacer_config config = pacer.config();
  Ns now = tactus_now() - 100 * kSecond;
  for (int i = 0; i < 3000; ++i) {
    const Ns period = i < 1500 ? 16 * kMillisecond : 7 * kMillisecond;
    now = std::max(now + kMillisecond, pacer.next_start(now));
    pacer.expect_extra_work(TACTUS_STAGE_GAME, i % 100);
    const std::uint64_t id = pacer.begin_frame(now).id;
    pacer.report_span(id, TACTUS_STAGE_GAME, now, now + 100);
    pacer.report_stage(id, TACTUS_STAGE_GAME, now + 200, now + kMillisecond);
    pacer.report_present(id, now + kMillisecond, now + kMillisecond);
    pacer.report_stage(id, TACTUS_STAGE_GPU, now + kMillisecond, now + 3 * kMillisecond);
    now = (now + 3 * kMillisecond) / period * period + period;
    pacer.report_displayed(id, now);
    pacer.report_discarded(id);
    pacer.report_vblank(now);
    pacer.report_refresh(period);
    clock.observe(now);
    clock.dequeue(now);
    pacer.status();
    pacer.stats();
    if (i % 200 == 199) {
      config.mode = static_cast<tactus_mode>((config.mode + 1) % 4);
      pacer.configure(config);
      pacer.reset();
    }
  }
  config.max_fps = 1000;
  pacer.configure(config);
  pacer.wake();
  for (int i = 0; i < 5; ++i) pacer.wait_frame();
  EXPECT_EQ(test::allocations(), created);
}

}  // namespace
}  // namespace tactus
