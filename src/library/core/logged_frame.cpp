#include "library/core/logged_frame.hpp"

#include <algorithm>

namespace tactus::core {

Ns LoggedFrame::ready() const {
  Ns latest = start;
  for (const StageLog& stage : stages) latest = std::max(latest, stage.end);
  return latest;
}

tactus_frame_times LoggedFrame::times() const {
  tactus_frame_times times{.id = id,
                           .start_ns = start,
                           .held_ns = held,
                           .delta_ns = delta,
                           .predicted_display_ns = predicted_display,
                           .present_begin_ns = present.call_begin,
                           .present_end_ns = present.call_end,
                           .display_ns = present.displayed,
                           .animation_error_ns = animation_error,
                           .discarded = discarded() ? 1U : 0U,
                           .missed_vblanks = missed_vblanks,
                           .reason = reason,
                           .present_mode = present.mode,
                           .sync = present.sync,
                           .time_quality = present.time_quality};
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    const StageLog log = inferred(stage) ? StageLog{} : stages[stage];
    times.stages[stage] = {log.begin, log.end, log.work};
  }
  return times;
}

}  // namespace tactus::core
