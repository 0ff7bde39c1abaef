#pragma once

#include <gtest/gtest.h>
#include <tactus/stats.h>

#include "tools/windows/watched_pacer.hpp"

namespace tactus::test {

inline tactus_frame_times times_of(const adapters::WatchedPacer& pacer, std::uint64_t frame) {
  tactus_frame_times times{};
  EXPECT_EQ(tactus_pacer_frame_times(pacer.get(), frame, &times), TACTUS_OK);
  return times;
}

inline bool has_fate(const adapters::WatchedPacer& pacer, std::uint64_t frame) {
  const tactus_frame_times times = times_of(pacer, frame);
  return known(times.display_ns) || times.discarded != 0;
}

inline bool has_gpu_span(const adapters::WatchedPacer& pacer, std::uint64_t frame) {
  return known(times_of(pacer, frame).stages[TACTUS_STAGE_GPU].end_ns);
}

}  // namespace tactus::test
