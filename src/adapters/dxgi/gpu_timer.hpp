#pragma once

#include <cstdint>
#include <optional>

#include "adapters/common/fifo.hpp"
#include "adapters/common/gpu_clock.hpp"
#include "adapters/dxgi/queries.hpp"

namespace tactus::adapters::dxgi {

struct GpuSpan {
  std::uint64_t frame = 0;
  Ns begin = 0;
  Ns end = 0;
};

/// Times each frame on the GPU, without ever waiting for it.
///
/// Direct3D 11 cannot read the GPU's clock, so the timer finds that clock from two limits: a
/// timestamp is taken after it was asked for, and before its result is seen. The first limit is
/// close for a probe, which is sent to an idle GPU. Times are early by the quickest such delivery.
class GpuTimer {
 public:
  using ReadClock = Ns (*)();

  GpuTimer(std::unique_ptr<Queries> queries, ReadClock now)
      : queries_(std::move(queries)), now_(now) {}

  /// A frame is left untimed if the GPU is so far behind that no slot is free.
  void begin(std::uint64_t frame);
  /// Nothing is reported unless this is the frame that was begun.
  void end(std::uint64_t frame);
  void flush() { queries_->flush(); }

  /// The oldest frame that the GPU has finished, and that has not been returned yet.
  std::optional<GpuSpan> next_finished();

 private:
  struct Pending {
    std::uint64_t frame = 0;
    std::size_t slot = 0;
    bool probed = false;
    Ns begin_asked = 0;
    Ns end_asked = 0;
    Ns last_seen_unfinished = 0;
  };

  void set_clock(const Pending& pending, const Timestamps& stamps, Ns now);
  void not_before(std::uint64_t ticks, Ns time);

  std::unique_ptr<Queries> queries_;
  ReadClock now_;
  std::optional<Pending> open_;
  Fifo<Pending, Queries::kSlots> pending_;
  std::size_t next_slot_ = 0;

  GpuClock clock_;
  std::uint64_t ticks_per_second_ = 0;  ///< 0 while the clock is not set.
  Ns last_probe_ = 0;
  Ns clock_checked_ = 0;  ///< When a calibration or a probe last set the clock.
  bool calibrated_ = false;
};

}  // namespace tactus::adapters::dxgi
