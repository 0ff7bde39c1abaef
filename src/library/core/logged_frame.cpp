#include "library/core/logged_frame.hpp"

#include <algorithm>

namespace tactus::core {

Ns LoggedFrame::ready() const {
  Ns latest = start;
  for (const StageLog& stage : stages) latest = std::max(latest, stage.end);
  return latest;
}

Ns LoggedFrame::first_flip() const {
  if (images.generated == 0 || !known(present.displayed)) return present.displayed;
  return known(generated_flips[0]) ? generated_flips[0]
                                   : present.displayed - images.first_to_last();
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
                           .time_quality = present.time_quality,
                           .input_ns = input,
                           .vblanks_per_image = vblanks_per_image};
  for (std::size_t image = 0; image < images.generated && known(present.displayed); ++image) {
    if (!known(generated_flips[image])) continue;
    times.generated_lead_ns[image] = static_cast<std::uint32_t>(
        std::clamp<Ns>(present.displayed - generated_flips[image], 0, UINT32_MAX));
  }
  for (std::size_t stage = 0; stage < kStages; ++stage) {
    const StageLog log = inferred(stage) ? StageLog{} : stages[stage];
    times.stages[stage] = {log.begin, log.end, log.work};
  }
  return times;
}

}  // namespace tactus::core
