// Arbitrary sequences of calls, for the property test and the fuzzer. A broken promise throws.
#pragma once

#include <array>
#include <limits>
#include <random>
#include <stdexcept>
#include <string_view>
#include <tactus/tactus.hpp>

#include "library/base/time.hpp"

namespace tactus::test {

/// Mostly plausible times, so that the pacer gets far into its states, with wild ones among them.
class Caller {
 public:
  /// The script's bytes make the first choices, and seed the rest.
  explicit Caller(std::string_view script)
      : script_(script),
        random_(std::hash<std::string_view>()(script.substr(0, 4))),
        wildness_(1U << below(12)) {}

  std::uint64_t below(std::uint64_t limit) {
    const std::uint64_t any = random_();
    if (script_.empty()) return any % limit;
    const auto byte = static_cast<unsigned char>(script_.front());
    script_.remove_prefix(1);
    return limit <= 256 ? byte % limit : limit / 256 * byte + any % (limit / 256);
  }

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
  std::string_view script_;
  std::mt19937_64 random_;
  unsigned wildness_;
};

inline void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

/// Mostly a bare flip, and now and then one with facts, some of them out of range.
inline void any_presentation(Caller& caller, Pacer& pacer, std::uint64_t id, Ns vblank) {
  tactus_presentation presentation{.frame_id = id, .display_ns = caller.near(vblank, 1000)};
  if (caller.below(4) == 3) {
    presentation.time_quality = static_cast<tactus_time_quality>(caller.below(3));
    presentation.mode = static_cast<tactus_present_mode>(caller.below(6));
    presentation.sync = static_cast<tactus_sync>(caller.below(64) / 31);
    presentation.route = static_cast<tactus_route>(caller.below(3));
    presentation.refresh_kind = static_cast<tactus_refresh_kind>(caller.below(5));
    presentation.refresh_period_ns =
        caller.near(static_cast<Ns>(caller.below(3)) * 8 * kMillisecond, 1);
  }
  presentation.vblank_count =
      static_cast<std::uint64_t>(caller.near(vblank / (8 * kMillisecond), 1));
  pacer.report_presentation(presentation);
}

inline void any_pacer_calls(Caller& caller) {
  Pacer pacer(caller.config());
  Ns now = 0;
  for (std::uint64_t id = 1; id <= 300; ++id) {
    now = bounded(caller.near(now, 20 * kMillisecond));
    const Ns asked = now;
    for (Ns start = 0; (start = pacer.next_start(now)) > now && now == bounded(now);) now = start;
    require(now - asked <= 2250 * kMillisecond, "every wait is bounded");

    const tactus_frame frame = pacer.begin_frame(now);
    require(pacer.status().reason != TACTUS_REASON_UNKNOWN, "every start has a reason");
    require(frame.id == id, "ids are consecutive");
    require(frame.delta_ns > 0, "a delta is positive");
    require(frame.display_ns >= frame.start_ns, "a frame is displayed after it starts");
    require(frame.speed_ratio > 0 && frame.speed_ratio < 2, "the speed ratio is sane");

    const auto some_frame = [&] { return id - caller.below(8) / 6; };
    for (std::uint64_t count = caller.below(6); count > 0; --count) {
      const Ns begin = caller.near(now, 3 * kMillisecond);
      const auto report = caller.below(4) == 0 ? tactus_report_span : tactus_report_stage;
      // One choice a statement, as compilers evaluate arguments in different orders.
      const std::uint64_t reported = some_frame();
      const auto stage = static_cast<tactus_stage>(caller.below(5));
      report(pacer.get(), reported, stage, begin, caller.near(begin, 5 * kMillisecond));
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
      case 5: {
        const std::uint64_t presented = some_frame();
        const Ns begin = caller.near(now, 1);
        pacer.report_present(presented, begin, caller.near(now, 100));
        break;
      }
      case 6:
        pacer.expect_extra_work(TACTUS_STAGE_GPU, caller.near(0, kSecond));
        break;
      default:
        any_presentation(caller, pacer, id, vblank);
    }
  }
}

inline void any_clock_calls(Caller& caller) {
  VsyncClock clock(static_cast<Ns>(caller.below(30)) * kMillisecond);
  const Ns step = Ns{1} << caller.below(33);
  Ns time = 0;
  for (int i = 0; i < 300; ++i) {
    clock.observe(time = caller.near(bounded(time) + step, 1 + step / 8));
    const double period = clock.estimate().period_ns;
    require(period == 0 || (period > 0.5 * kMillisecond && period < 2 * kSecond),
            "the period is possible");
    require(clock.next(bounded(time)) >= bounded(time) - kMicrosecond,
            "the next vblank is not in the past");
    clock.dequeue(time);
  }
}

}  // namespace tactus::test
