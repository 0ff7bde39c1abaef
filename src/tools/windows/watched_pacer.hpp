#pragma once

#include <stdexcept>
#include <tactus/tactus.hpp>
#include <vector>

#include "library/record/frame.hpp"

namespace tactus::adapters {

/// A pacer that keeps its frames, for a report at the end.
class WatchedPacer {
 public:
  /// Hours at any usual rate; later frames are left out.
  static constexpr std::size_t kMostFrames = 1'000'000;

  explicit WatchedPacer(tactus_mode mode) {
    tactus_pacer_config config = pacer_.config();
    config.mode = mode;
    const tactus_result result = pacer_ ? pacer_.configure(config) : pacer_.result();
    if (result != TACTUS_OK) throw std::runtime_error(tactus_result_message(result));
    pacer_.set_sink(keep, &frames_);
  }
  WatchedPacer(const WatchedPacer&) = delete;
  WatchedPacer& operator=(const WatchedPacer&) = delete;

  [[nodiscard]] tactus_pacer* get() const { return pacer_.get(); }

  /// Stops watching. Frame 1 is at index 0.
  std::vector<Frame> finish() {
    pacer_.set_sink(nullptr, nullptr);
    return std::move(frames_);
  }

 private:
  static void keep(void* user, const tactus_frame_times* times) {
    auto& frames = *static_cast<std::vector<Frame>*>(user);
    if (frames.size() < kMostFrames) frames.push_back(to_frame(*times));
  }

  std::vector<Frame> frames_;
  Pacer pacer_;  ///< Last, since its end hands over frames.
};

/// Stands in for a game's work.
inline void work_for(Ns duration) {
  const Ns end = tactus_now() + duration;
  while (tactus_now() < end) {
  }
}

}  // namespace tactus::adapters
