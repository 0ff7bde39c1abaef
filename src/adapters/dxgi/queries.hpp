#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "library/base/time.hpp"

struct ID3D12CommandQueue;
struct IDXGISwapChain;

namespace tactus::adapters::dxgi {

/// One frame's timestamps, in the GPU's ticks.
struct Timestamps {
  std::uint64_t ticks_per_second = 0;  ///< 0 if the clock jumped or the device was lost.
  std::uint64_t first = 0;             ///< The probe if there was one, and otherwise `begin`.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};

/// The GPU's clock and that of tactus_now(), read together.
struct Calibration {
  std::uint64_t ticks = 0;
  Ns time = 0;
};

/// The timestamp queries of one version of Direct3D. Each frame in flight has a slot. Only the
/// destructor may wait for the GPU.
class Queries {
 public:
  static constexpr std::size_t kSlots = 16;  ///< DXGI queues 16 frames at most.

  Queries() = default;
  Queries(const Queries&) = delete;
  Queries& operator=(const Queries&) = delete;
  virtual ~Queries() = default;

  /// A probe is a timestamp that is sent to the GPU at once, ahead of the frame's commands.
  virtual void begin(std::size_t slot, bool probe) = 0;
  virtual void end(std::size_t slot) = 0;
  /// Sends the GPU any commands that the driver is still gathering.
  virtual void flush() = 0;
  /// Empty until the GPU has passed the slot's end.
  virtual std::optional<Timestamps> read(std::size_t slot) = 0;
  /// Empty if the GPU's clock cannot be read.
  virtual std::optional<Calibration> calibrate() = 0;
};

/// These return null if the device is of another version, or has no timestamps.
std::unique_ptr<Queries> make_d3d11_queries(IDXGISwapChain* swap_chain);
std::unique_ptr<Queries> make_d3d12_queries(ID3D12CommandQueue* queue);

}  // namespace tactus::adapters::dxgi
