#include "runtime/summary.hpp"

#include <algorithm>
#include <cstdio>

namespace tactus::runtime {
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

constexpr double kLeastHeldMs = 0.05;  // Any less is printed as 0.0.

template <typename... Values>
std::string printed(const char* format, Values... values) {
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

}  // namespace

Ns latency_of(const tactus_frame_times& frame) {
  if (known(frame.display_ns)) return frame.display_ns - frame.start_ns;
  return std::max({frame.stages[TACTUS_STAGE_GPU].end_ns, frame.present_end_ns, frame.start_ns}) -
         frame.start_ns;
}

void Summary::add(const tactus_frame_times& frame, Treatment treatment) {
  if (frames_++ == 0) {
    first_present_ = frame.present_begin_ns;
  } else {
    between_presents_.add(frame.present_begin_ns - last_present_);
  }
  last_present_ = frame.present_begin_ns;
  missed_vblanks_ += frame.missed_vblanks;
  held_[static_cast<std::size_t>(treatment)].add(std::max<Ns>(frame.held_ns, 0));
  if (frame.discarded != 0) return;
  (known(frame.display_ns) ? until_displayed_ : until_rendered_).add(latency_of(frame));
}

void Summary::note(tactus_limit limit, const tactus_adapter_status& adapter) {
  if (static_cast<std::size_t>(limit) < limits_.size()) ++limits_[limit];
  adapter_ = adapter;
}

std::string Summary::text(const std::string& program, const std::string& comparison) const {
  std::string text = printed("tactus: %s: %.0f frames in %.1f s, %s\n", program.c_str(),
                             static_cast<double>(frames_), seconds(), rates().c_str());
  text += treatment_lines() + latency_line() + comparison;
  const auto usual = static_cast<tactus_limit>(std::ranges::max_element(limits_) - limits_.begin());
  if (usual != TACTUS_LIMIT_UNKNOWN) {
    text += printed("  Frame rate limited by: %s.\n", tactus_limit_name(usual));
  }
  return text + measurement_lines();
}

std::string Summary::figures() const {
  return latency().empty() ? "" : latency() + ", at " + rates() + ".\n";
}

std::string Summary::treatment_lines() const {
  std::string text;
  for (std::size_t treatment = 0; treatment < kTreatmentCount; ++treatment) {
    const Total& held = held_[treatment];
    if (held.count == 0 || 200 * held.count < frames_) continue;
    text += printed("  %s (%.0f%% of frames", kTreatmentPhrases[treatment],
                    100 * static_cast<double>(held.count) / static_cast<double>(frames_));
    if (held.mean_ms() >= kLeastHeldMs) {
      text += printed(", held back %.1f ms each).\n", held.mean_ms());
    } else {
      text += Treatment(treatment) < Treatment::kObserved ? "), but found no queue to remove.\n"
                                                          : ").\n";
    }
  }
  return text;
}

std::string Summary::latency_line() const {
  if (latency().empty()) return "  No frame was displayed.\n";
  if (!has_display_times()) return "  Latency " + latency() + ".\n";
  return printed("  Latency %s, by %s; %.0f missed vblanks.\n", latency().c_str(),
                 tactus_source_name(adapter_.source), static_cast<double>(missed_vblanks_));
}

std::string Summary::measurement_lines() const {
  std::string text;
  if (!has_display_times()) {
    const tactus_result problem = adapter_.display_problem;
    text += printed("  No display times: %s.\n",
                    problem != TACTUS_OK ? tactus_result_message(problem) : "too few arrived");
  }
  if (adapter_.gpu_problem != TACTUS_OK) {
    text += printed("  No GPU times: %s.\n", tactus_result_message(adapter_.gpu_problem));
  }
  return text;
}

std::string Summary::latency() const {
  if (has_display_times()) {
    return printed("%.1f ms from start to display", until_displayed_.mean_ms());
  }
  if (until_rendered_.count == 0) return "";
  return printed("%.1f ms from start until rendered and presented", until_rendered_.mean_ms());
}

std::string Summary::rates() const {
  const double fps = seconds() > 0 ? static_cast<double>(frames_ - 1) / seconds() : 0;
  const std::optional<double> low = between_presents_.one_percent_low_fps();
  return printed("%.2f fps", fps) + (low ? printed(", 1%% low %.0f", *low) : "");
}

}  // namespace tactus::runtime
