#pragma once

#include <tactus/clock.h>
#include <tactus/stats.h>

#include <stdexcept>
#include <vector>

#include "record/frame.hpp"

namespace tactus::feedback {

/// A pacer that keeps its frames, for a report at the end.
class WatchedPacer {
 public:
  /// Hours at any usual rate; later frames are left out.
  static constexpr std::size_t kMostFrames = 1'000'000;

  explicit WatchedPacer(tactus_mode mode) {
    tactus_pacer_config config = tactus_pacer_default_config();
    config.mode = mode;
    const tactus_result result = tactus_pacer_create(&config, &pacer_);
    if (result != TACTUS_OK) throw std::runtime_error(tactus_result_message(result));
    tactus_pacer_set_sink(pacer_, keep, &frames_);
  }
  ~WatchedPacer() { tactus_pacer_destroy(pacer_); }
  WatchedPacer(const WatchedPacer&) = delete;
  WatchedPacer& operator=(const WatchedPacer&) = delete;

  [[nodiscard]] tactus_pacer* get() const { return pacer_; }

  /// Stops watching. Frame 1 is at index 0.
  std::vector<Frame> finish() {
    tactus_pacer_set_sink(pacer_, nullptr, nullptr);
    return std::move(frames_);
  }

 private:
  static void keep(void* user, const tactus_frame_times* times) {
    auto& frames = *static_cast<std::vector<Frame>*>(user);
    if (frames.size() < kMostFrames) frames.push_back(to_frame(*times));
  }

  tactus_pacer* pacer_ = nullptr;
  std::vector<Frame> frames_;
};

/// Stands in for a game's work.
inline void work_for(Ns duration) {
  const Ns end = tactus_now() + duration;
  while (tactus_now() < end) {
  }
}

}  // namespace tactus::feedback
