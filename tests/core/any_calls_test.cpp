#include <limits>
#include <random>
#include <tactus/tactus.hpp>

#include "core/time.hpp"
#include "support/property.hpp"

namespace tactus {
namespace {

/// Mostly plausible times, so that the pacer gets far into its states, with wild ones among them.
class Caller {
 public:
  explicit Caller(unsigned seed) : random_(seed), wildness_(1U << (seed % 12)) {}

  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }

  Ns near(Ns time, Ns within) {
    if (below(4 * wildness_) != 0) return bounded(time) + static_cast<Ns>(below(within));
    constexpr std::array kExtremes{std::numeric_limits<Ns>::min(), std::numeric_limits<Ns>::max(),
                                   Ns{0}, Ns{-1}};
    return below(2) == 0 ? kExtremes[below(4)] : static_cast<Ns>(random_()) >> below(50);
  }

  tactus_pacer_config config() {
    tactus_pacer_config config = tactus_pacer_default_config();
    config.mode = static_cast<tactus_mode>(below(4));
    config.display.kind = static_cast<tactus_display_kind>(below(4));
    config.display.refresh_period_ns = static_cast<Ns>(below(30)) * kMillisecond;
    config.resilience = static_cast<double>(below(5)) / 4;
    config.swap_interval = 1 + below(2);
    config.max_fps = below(3) == 0 ? static_cast<double>(10 + below(500)) : 0;
    config.content_fps = below(4) == 0 ? static_cast<double>(10 + below(500)) : 0;
    return config;
  }

 private:
  std::mt19937_64 random_;
  unsigned wildness_;
};

void any_pacer_calls() {
  Caller caller(*rc::gen::resize(100, rc::gen::arbitrary<unsigned>()));
  Pacer pacer(caller.config());
  Ns now = 0;
  for (std::uint64_t id = 1; id <= 300; ++id) {
    now = bounded(caller.near(now, 20 * kMillisecond));
    const Ns asked = now;
    for (Ns start = 0; (start = pacer.next_start(now)) > now && now == bounded(now);) now = start;
    RC_ASSERT(now - asked <= 2250 * kMillisecond);

    const tactus_frame frame = pacer.begin_frame(now);
    RC_ASSERT(frame.id == id);
    RC_ASSERT(frame.delta_ns > 0);
    RC_ASSERT(frame.display_ns >= frame.start_ns);
    RC_ASSERT(frame.speed_ratio > 0 && frame.speed_ratio < 2);

    const auto some_frame = [&] { return id - caller.below(8) / 6; };
    for (std::uint64_t count = caller.below(6); count > 0; --count) {
      const Ns begin = caller.near(now, 3 * kMillisecond);
      const auto report = caller.below(4) == 0 ? tactus_report_span : tactus_report_stage;
      report(pacer.get(), some_frame(), static_cast<tactus_stage>(caller.below(5)), begin,
             caller.near(begin, 5 * kMillisecond));
    }
    const Ns vblank = (now / kMillisecond / 8 + 2) * 8 * kMillisecond;
    switch (caller.below(200)) {
      case 0:
        pacer.configure(caller.config());
        break;
      case 1:
        pacer.reset();
        break;
      case 2:
        pacer.report_discarded(some_frame());
        break;
      case 3:
        pacer.report_vblank(caller.near(vblank, 1));
        break;
      case 4:
        pacer.report_refresh(caller.near(0, 20 * kMillisecond));
        break;
      case 5:
        pacer.report_present(some_frame(), caller.near(now, 1), caller.near(now, 100));
        break;
      case 6:
        pacer.expect_extra_work(TACTUS_STAGE_GPU, caller.near(0, kSecond));
        break;
      default:
        pacer.report_displayed(id, caller.near(vblank, 1000));
    }
  }
}

TEST(AnyCalls, ThePacerKeepsWaitsBoundedAndDeltasPositive) {
  test::expect_property(any_pacer_calls);
}

TEST(AnyCalls, TheVsyncClockKeepsAPossiblePeriod) {
  test::expect_property([] {
    Caller caller(*rc::gen::resize(100, rc::gen::arbitrary<unsigned>()));
    VsyncClock clock(static_cast<Ns>(caller.below(30)) * kMillisecond);
    const Ns step = Ns{1} << caller.below(33);
    Ns time = 0;
    for (int i = 0; i < 300; ++i) {
      clock.observe(time = caller.near(bounded(time) + step, 1 + step / 8));
      const double period = clock.estimate().period_ns;
      RC_ASSERT(period == 0 || (period > 0.5 * kMillisecond && period < 2 * kSecond));
      RC_ASSERT(clock.next(bounded(time)) >= bounded(time) - kMicrosecond);
      clock.dequeue(time);
    }
  });
}

}  // namespace
}  // namespace tactus
