#pragma once

#include <cstdint>

#include "library/base/time.hpp"

namespace tactus::runtime {

/// Recognises a game that presents several images for each frame, and says which one a present is.
///
/// With a hook, it counts the presents for each call of that. Without, it looks for a regular
/// pattern in the presenting thread: one present after real work, then others after next to none.
class FrameGeneration {
 public:
  struct Present {
    bool has_hook = false;
    Ns work = 0;          ///< Of its thread, since the previous present.
    bool polled = false;  ///< That thread read input meanwhile.
  };

  /// The game's hook has begun a frame.
  void hook_called();
  /// Returns the index of the image; 0 is the first of a new frame.
  std::uint32_t observe(const Present& present);
  /// The last present was no new frame after all, so the next may be.
  void expect_first_image() { index_ = images_ - 1; }

  [[nodiscard]] std::uint32_t images() const { return images_; }
  [[nodiscard]] bool frame_is_complete() const { return index_ + 1 >= images_; }

 private:
  void follow_pattern(const Present& present);

  std::uint32_t images_ = 1;
  std::uint32_t index_ = 0;

  int hook_calls_ = 0;
  int presents_since_count_ = 0;

  Ns longest_work_ = 0;
  // A bit for each of the latest presents, with the newest lowest.
  std::uint64_t after_work_ = ~0ULL;
  std::uint64_t surprises_ = 0;
};

}  // namespace tactus::runtime
