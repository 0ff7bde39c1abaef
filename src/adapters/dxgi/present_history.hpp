#pragma once

#include <array>
#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::adapters::dxgi {

/// DXGI_FRAME_STATISTICS. Its counts wrap.
struct Statistics {
  std::uint32_t present_count = 0;    ///< The latest present to have been displayed,
  std::uint32_t present_refresh = 0;  ///< and the refresh at which it was.
  std::uint32_t sync_refresh = 0;     ///< Some recent refresh, often another,
  Ns sync_time = 0;                   ///< and when that one began.
};

/// What a reading of the statistics adds to what is known.
struct News {
  std::uint64_t frame_id = 0;
  Ns displayed = kUnknown;
  Ns vblank = kUnknown;         ///< One that is not the frame's own.
  bool present_is_new = false;  ///< Even if it is no frame, or its time cannot be told.
};

/// Matches frame statistics to frames. A present that no reading describes may have been displayed
/// or discarded, so nothing is said of it.
class PresentHistory {
 public:
  /// The next present, which DXGI will number `present_count`, is of this frame.
  void expect(std::uint32_t present_count, std::uint64_t frame_id, Ns now);

  News read(const Statistics& statistics);

  /// After a mode change or the like, refreshes no longer count on from those before.
  void forget_refreshes() { previous_ = latest_ = {}; }

 private:
  struct Present {
    std::uint32_t count = 0;
    std::uint64_t frame_id = 0;  ///< 0 once reported.
    Ns called = 0;
  };

  struct Refresh {
    std::uint32_t count = 0;
    Ns time = kUnknown;
  };

  bool note_refresh(const Refresh& refresh);
  [[nodiscard]] Ns time_of(std::uint32_t refresh) const;

  std::array<Present, 64> presents_{};  ///< DXGI queues 16 at most.
  std::uint32_t described_present_ = 0;
  Refresh previous_;
  Refresh latest_;
};

}  // namespace tactus::adapters::dxgi
