#include "layer/summary.hpp"

#include <algorithm>
#include <cstdio>

namespace tactus::layer {
namespace {

constexpr std::array<const char*, kTreatmentCount> kTreatmentPhrases = {
    "Paced by waiting after each present",
    "Paced through the game's Anti-Lag calls",
    "Paced through the game's Reflex calls",
    "Not paced, only observed, as asked",
    "Not paced, because the game's own low-latency option is off",
    "Not paced, because the game uses the driver's own low-latency mode",
    "Not paced: backed off, because waiting cost frame rate",
    "Not paced: backed off, because waiting did not shorten latency"};

template <typename... Values>
std::string line(const char* format, Values... values) {
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  return std::string(text.data()) + '\n';
}

}  // namespace

Ns latency_of(const tactus_frame_times& frame) {
  if (known(frame.display_ns)) return frame.display_ns - frame.start_ns;
  return std::max({frame.stages[TACTUS_STAGE_GPU].end_ns, frame.present_end_ns, frame.start_ns}) -
         frame.start_ns;
}

void Summary::add(const tactus_frame_times& frame, Treatment treatment) {
  if (frames_++ == 0) first_present_ = frame.present_begin_ns;
  last_present_ = frame.present_begin_ns;
  missed_vblanks_ += frame.missed_vblanks;
  held_[static_cast<std::size_t>(treatment)].add(std::max<Ns>(frame.held_ns, 0));
  if (frame.discarded != 0) return;
  (known(frame.display_ns) ? until_displayed_ : until_rendered_).add(latency_of(frame));
}

std::string Summary::text(const std::string& program, const tactus_status& pacer,
                          const tactus_adapter_status& adapter) const {
  const auto frames = static_cast<double>(frames_);
  const double seconds = to_ms(last_present_ - first_present_) / 1000;
  std::string text = line("tactus: %s: %.0f frames in %.1f s, %.2f fps", program.c_str(), frames,
                          seconds, seconds > 0 ? (frames - 1) / seconds : 0);
  text += treatment_lines() + latency_line(adapter);
  if (pacer.limit != TACTUS_LIMIT_UNKNOWN) {
    text += line("  Frame rate limited by: %s.", tactus_limit_name(pacer.limit));
  }
  if (adapter.gpu_problem != TACTUS_OK) {
    text += line("  No GPU times: %s", tactus_result_message(adapter.gpu_problem));
  }
  return text;
}

std::string Summary::treatment_lines() const {
  std::string text;
  for (std::size_t treatment = 0; treatment < kTreatmentCount; ++treatment) {
    const Total& held = held_[treatment];
    const double percent = 100 * static_cast<double>(held.count) / static_cast<double>(frames_);
    if (held.count == 0 || percent < 0.5) continue;
    text += line("  %s (%.0f%% of frames, held back %.1f ms each).", kTreatmentPhrases[treatment],
                 percent, held.mean_ms());
  }
  return text;
}

std::string Summary::latency_line(const tactus_adapter_status& adapter) const {
  if (until_displayed_.count > until_rendered_.count) {
    return line("  Latency %.1f ms from start to display, by %s; %.0f missed vblanks.",
                until_displayed_.mean_ms(), tactus_source_name(adapter.source),
                static_cast<double>(missed_vblanks_));
  }
  if (until_rendered_.count == 0) return "  No frame was displayed.\n";
  std::string text =
      line("  Latency %.1f ms from start until rendered and presented.", until_rendered_.mean_ms());
  if (adapter.display_problem != TACTUS_OK) {
    text += line("  No display times: %s", tactus_result_message(adapter.display_problem));
  }
  return text;
}

}  // namespace tactus::layer
