#include "library/core/frame_id_check.hpp"

#include <algorithm>

namespace tactus::core {
namespace {

/// Whether the game stage lies in the next frame's time.
bool game_ran_in_next_frame(const LoggedFrame& frame, const LoggedFrame& next) {
  const StageLog& game = frame.stages[TACTUS_STAGE_GAME];
  return frame.has(TACTUS_STAGE_GAME) && game.end > next.start &&
         game.begin - frame.start > next.start - game.begin;
}

/// When the last stage before the GPU ended; kUnknown if none is reported.
Ns cpu_end(const LoggedFrame& frame) {
  Ns end = kUnknown;
  for (std::size_t stage = 0; stage < kGpu; ++stage) end = std::max(end, frame.stages[stage].end);
  return end;
}

}  // namespace

void FrameIdCheck::observe(const FrameLog& log, const LoggedFrame& frame) {
  using namespace tuning::reports;
  if (!log.holds(frame.id - 1)) return;
  bool suspect = false;
  if (log.holds(frame.id + 1)) {
    const LoggedFrame& next = log[frame.id + 1];
    suspect = game_ran_in_next_frame(frame, next);
    // If only the GPU's reports carry the wrong id, the GPU seems to begin only when the next frame
    // is submitted, though it was idle before.
    const Ns gpu_begin = frame.stages[kGpu].begin;
    const Ns submitted = cpu_end(next);
    if (!suspect && frame.has(kGpu) && known(submitted) && gpu_begin >= submitted) {
      const bool was_busy = gpu_begin - kThreadWakeTime <= log[frame.id - 1].stages[kGpu].end;
      if (was_busy) return;  // A queue hides the answer.
      suspect = gpu_begin <= submitted + kThreadWakeTime;
    }
  }
  suspect_frames_ = suspect ? std::min(suspect_frames_ + 1, kIdsBehindFrames) : 0;
}

}  // namespace tactus::core
