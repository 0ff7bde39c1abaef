#include "adapters/dxgi/gpu_timer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>

namespace tactus::adapters::dxgi {
namespace {

// From asking for a timestamp until an idle GPU takes it. No span may be wrong by more.
constexpr Ns kQuickestDelivery = 50 * kMicrosecond;
constexpr Ns kSlowestDelivery = 550 * kMicrosecond;

Ns virtual_now = 0;

/// A GPU in virtual time, whose clock has an origin and a rate of its own. Like a Direct3D 11
/// driver, it holds a frame's commands back until the frame ends.
class SimulatedGpu final : public Queries {
 public:
  double drift = 0;
  bool has_calibration = false;
  bool disjoint = false;
  std::uint64_t origin = 0x7123'4567'89ab'cdef;
  Ns work = 3 * kMillisecond;
  Ns busy_until = 0;
  GpuSpan latest;
  int probes = 0;

  void begin(std::size_t slot, bool probe) override {
    EXPECT_FALSE(slots_[slot].unread) << "A slot was used again before it was read.";
    slots_[slot] = {.unread = true, .probe = probe ? ticks_at(delivered()) : 0};
    probes += probe ? 1 : 0;
  }

  void end(std::size_t index) override {
    latest.begin = delivered();
    latest.end = busy_until = latest.begin + work;
    Slot& slot = slots_[index];
    slot.done = latest.end;
    slot.stamps = {disjoint ? 0U : 25'000'000U,
                   slot.probe != 0 ? slot.probe : ticks_at(latest.begin), ticks_at(latest.begin),
                   ticks_at(latest.end)};
  }

  void flush() override {}

  std::optional<Timestamps> read(std::size_t slot) override {
    if (virtual_now < slots_[slot].done) return std::nullopt;
    slots_[slot].unread = false;
    return slots_[slot].stamps;
  }

  std::optional<Calibration> calibrate() override {
    if (!has_calibration) return std::nullopt;
    return Calibration{ticks_at(virtual_now), virtual_now};
  }

  Ns up_to(Ns most) { return static_cast<Ns>(random_() % most); }

 private:
  struct Slot {
    bool unread = false;
    std::uint64_t probe = 0;
    Ns done = 0;
    Timestamps stamps;
  };

  Ns delivered() {
    return std::max(busy_until,
                    virtual_now + kQuickestDelivery + up_to(kSlowestDelivery - kQuickestDelivery));
  }

  [[nodiscard]] std::uint64_t ticks_at(Ns time) const {
    return origin + static_cast<std::uint64_t>(static_cast<double>(time) * (1 + drift) / 40);
  }

  std::array<Slot, kSlots> slots_;
  std::mt19937 random_{1};
};

class GpuTiming : public testing::Test {
 protected:
  GpuTiming() { virtual_now = kSecond; }

  void collect() {
    while (const auto span = timer.next_finished()) {
      const GpuSpan& real = truth.at(span->frame);
      worst = std::max({worst, std::abs(span->begin - real.begin), std::abs(span->end - real.end)});
      ++reported;
    }
  }

  /// Starts a frame every `period`, but no sooner than `ahead` before the GPU is free.
  void run(int frames, Ns period, Ns ahead = kSecond) {
    worst = reported = 0;
    for (int i = 0; i < frames; ++i) {
      const Ns start = virtual_now = std::max(virtual_now, gpu->busy_until - ahead);
      collect();
      timer.begin(++frame);
      virtual_now += 2 * kMillisecond + gpu->up_to(4 * kMillisecond);
      timer.end(frame);
      truth[frame] = gpu->latest;
      collect();
      virtual_now = std::max(virtual_now, start + period);
    }
  }

  SimulatedGpu* gpu = new SimulatedGpu;
  GpuTimer timer{std::unique_ptr<Queries>(gpu), [] { return virtual_now; }};
  std::map<std::uint64_t, GpuSpan> truth;
  std::uint64_t frame = 0;
  Ns worst = 0;
  int reported = 0;
};

constexpr Ns kFramePeriod = 16 * kMillisecond;

class DriftingGpu : public GpuTiming, public testing::WithParamInterface<double> {
 protected:
  DriftingGpu() { gpu->drift = GetParam(); }
};

INSTANTIATE_TEST_SUITE_P(Drift, DriftingGpu, testing::Values(-1e-4, 0.0, 1e-4));

TEST_P(DriftingGpu, ProbesFindTheClockThoughResultsAreSeenLate) {
  run(120, kFramePeriod);
  run(4000, kFramePeriod);
  EXPECT_EQ(reported, 4000);
  EXPECT_LT(worst, kSlowestDelivery);
  EXPECT_LT(gpu->probes, 700);
}

TEST_P(DriftingGpu, CalibrationNeedsNoProbes) {
  gpu->has_calibration = true;
  run(4000, kFramePeriod);
  EXPECT_LT(worst, 20 * kMicrosecond);
  EXPECT_EQ(gpu->probes, 1);
}

TEST_P(DriftingGpu, AQueueIsSeenOnAGpuThatIsNeverIdle) {
  gpu->busy_until = virtual_now + 200 * kMillisecond;
  gpu->work = 10 * kMillisecond;
  run(200, 0, 24 * kMillisecond);
  run(4000, 0, 24 * kMillisecond);
  EXPECT_GE(reported, 3999);
  EXPECT_LT(worst, kSlowestDelivery);
}

TEST_F(GpuTiming, AFrameInWhichTheClockJumpsIsLeftOut) {
  run(60, kFramePeriod);
  gpu->origin = 5;
  gpu->disjoint = true;
  run(1, kFramePeriod);
  gpu->disjoint = false;
  run(20, kFramePeriod);
  EXPECT_EQ(reported, 19);
  run(60, kFramePeriod);
  EXPECT_LT(worst, kSlowestDelivery);
}

TEST_F(GpuTiming, AStalledGpuCostsReportsButNoWait) {
  gpu->busy_until = virtual_now + 900 * kMillisecond;
  run(40, kFramePeriod);
  EXPECT_EQ(reported, 0);
  run(100, kFramePeriod);
  run(60, kFramePeriod);
  EXPECT_EQ(reported, 60);
  EXPECT_LT(worst, kSlowestDelivery);
}

TEST_F(GpuTiming, OnlyAFrameThatIsBegunAndEndedIsReported) {
  timer.end(1);
  timer.begin(2);
  timer.begin(3);
  timer.end(4);
  timer.begin(5);
  timer.begin(5);
  timer.end(5);
  virtual_now += kSecond;
  EXPECT_EQ(timer.next_finished().value().frame, 5U);
  EXPECT_FALSE(timer.next_finished());
}

}  // namespace
}  // namespace tactus::adapters::dxgi
