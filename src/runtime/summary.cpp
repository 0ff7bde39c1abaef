#include "runtime/summary.hpp"

#include <algorithm>

#include "runtime/printed.hpp"

namespace tactus::runtime {
namespace {

constexpr std::array<const char*, kTreatmentCount> kTreatmentPhrases = {
    "Paced by waiting after each present",
    "Paced by waiting before the game reads input",
    "Paced by holding the game in its Direct3D Present call",
    "Paced through the game's Anti-Lag calls",
    "Paced through the game's Reflex calls",
    "Paced through the game's own calls to Tactus",
    "Not paced, only observed, as asked",
    "Not paced, because the game's own low-latency option is off",
    "Not paced, because the game uses the driver's own low-latency mode",
    "Not paced, because DXVK's or vkd3d-proton's own pacer or cap is on",
    "Not paced: backed off, because waiting may have cost frame rate",
    "Not paced: backed off, because waiting did not shorten latency"};

constexpr double kLeastHeldMs = 0.05;  // Any less is printed as 0.0.
constexpr double kLeastUsefulHoldMs = 0.5;
/// A game that sleeps on a timer for this share of the time has a limiter of its own.
constexpr double kLimiterShare = 0.25;

template <typename Counts>
std::size_t commonest(const Counts& counts) {
  return static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
}

}  // namespace

const char* phrase_for(Treatment treatment) {
  return kTreatmentPhrases[static_cast<std::size_t>(treatment)];
}

Ns latency_of(const tactus_frame_times& frame) {
  if (known(frame.display_ns)) return frame.display_ns - frame.start_ns;
  return std::max({frame.stages[TACTUS_STAGE_GPU].end_ns, frame.present_end_ns, frame.start_ns}) -
         frame.start_ns;
}

void Summary::add(const tactus_frame_times& frame, const FrameNote& note) {
  if (frames_++ == 0) {
    first_present_ = frame.present_begin_ns;
  } else {
    between_presents_.add(frame.present_begin_ns - last_present_);
  }
  last_present_ = frame.present_begin_ns;
  missed_vblanks_ += frame.missed_vblanks;
  held_[static_cast<std::size_t>(note.treatment)].add(std::max<Ns>(frame.held_ns, 0));
  ++bases_[static_cast<std::size_t>(note.input.basis)];
  for (const std::uint32_t lead : frame.generated_lead_ns) generated_shown_ += lead != 0 ? 1 : 0;
  own_sleep_ += note.own_sleep;
  if (frame.discarded != 0) return;
  (known(frame.display_ns) ? until_displayed_ : until_rendered_).add(latency_of(frame));
}

void Summary::note(tactus_limit limit, const tactus_adapter_status& adapter,
                   const Conditions& conditions) {
  if (static_cast<std::size_t>(limit) < limits_.size()) ++limits_[limit];
  adapter_ = adapter;
  if (conditions_lead_ == 0) conditions_ = conditions;
  conditions_lead_ += conditions == conditions_ ? 1 : -1;
}

std::string Summary::text(const std::string& program, const std::string& verdict) const {
  std::string text = printed("tactus: %s: %.0f frames in %.1f s, %s\n", program.c_str(),
                             static_cast<double>(frames_), seconds(), rates().c_str());
  if (generated_shown_ > 0) {
    text += printed("  Those are rendered frames. %.0f generated ones were also shown.\n",
                    static_cast<double>(generated_shown_));
  }
  text += treatment_lines() + latency_line();
  // The mean of a run that was partly unpaced says nothing of the gain.
  if (held_[static_cast<std::size_t>(Treatment::kObserved)].count == 0) text += verdict;
  if (has_own_limiter() || usual_limit() != TACTUS_LIMIT_UNKNOWN) {
    text += printed("  Frame rate limited by: %s.\n", limit_name());
  }
  return text + measurement_lines();
}

RunFigures Summary::figures(const std::string& api) const {
  std::string conditions = printed("%s at %ux%u, vsync %s", api.c_str(), conditions_.width,
                                   conditions_.height, conditions_.vsync ? "on" : "off");
  if (conditions_.max_fps > 0) conditions += printed(", a cap of %g", conditions_.max_fps);
  if (adapter_.refresh_period_ns > 0) {
    conditions += printed(", %.0f Hz", 1000 / to_ms(adapter_.refresh_period_ns));
  }
  conditions += has_display_times() ? printed(", timed by %s", tactus_source_name(adapter_.source))
                                    : ", no display times";
  if (2 * generated_shown_ > frames_) conditions += ", generated frames";
  if (usual_basis() == InputBasis::kOtherThread) conditions += ", input unseen";
  return {latencies().count > 0 ? latencies().mean_ms() : 0, fps(), conditions};
}

Outcome Summary::outcome() const {
  Total paced;
  for (std::size_t treatment = 0; Treatment(treatment) < Treatment::kObserved; ++treatment) {
    paced.sum += held_[treatment].sum;
  }
  paced.count = std::max<std::uint64_t>(frames_, 1);
  if (paced.mean_ms() >= kLeastUsefulHoldMs) {
    return usual_basis() == InputBasis::kOtherThread ? Outcome::kHeldOtherThread
                                                     : Outcome::kHeldBack;
  }
  const auto usually = [this](Treatment treatment) {
    return 2 * held_[static_cast<std::size_t>(treatment)].count > frames_;
  };
  if (usually(Treatment::kOptionOff)) return Outcome::kOptionOff;
  if (usually(Treatment::kLeftToDriver)) return Outcome::kLeftToDriver;
  if (usually(Treatment::kLeftToTranslator)) return Outcome::kLeftToTranslator;
  if (has_own_limiter()) return Outcome::kOwnLimiter;
  if (!has_display_times() && conditions_.vsync) return Outcome::kNoDisplayTimes;
  const bool by_cpu = usual_limit() >= TACTUS_LIMIT_GAME && usual_limit() <= TACTUS_LIMIT_SUBMIT;
  return by_cpu ? Outcome::kBoundByCpu : Outcome::kNoQueue;
}

LiveFigures Summary::live_figures() const {
  if (seconds() <= 0) return {};
  const auto treatment = std::ranges::max_element(held_, {}, &Total::count) - held_.begin();
  LiveFigures figures{.seconds = seconds(),
                      .rendered_fps = fps(),
                      .latency_is_lower_bound = !lower_bound_lines().empty(),
                      .latency_leaves_out_game_thread = usual_basis() == InputBasis::kOtherThread,
                      .limit = limit_name(),
                      .state = kTreatmentPhrases[treatment]};
  if (latencies().count > 0 && usual_basis() != InputBasis::kBeforeOtherPacer) {
    figures.latency_ms = latencies().mean_ms();
  }
  if (has_display_times()) {
    const auto shown =
        static_cast<double>(until_displayed_.count + until_rendered_.count + generated_shown_);
    figures.displayed_fps = fps() * shown / static_cast<double>(frames_);
    figures.missed_vblanks = static_cast<double>(missed_vblanks_);
  }
  return figures;
}

bool Summary::is_observed_run() const {
  return frames_ > 0 && held_[static_cast<std::size_t>(Treatment::kObserved)].count == frames_;
}

std::string Summary::treatment_lines() const {
  std::string text;
  for (std::size_t treatment = 0; treatment < kTreatmentCount; ++treatment) {
    const Total& held = held_[treatment];
    // The first few frames and a short trial are not worth a line.
    if (held.count == 0 || 20 * held.count < frames_) continue;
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
  if (latencies().count == 0) return "  No frame was displayed.\n";
  if (usual_basis() == InputBasis::kBeforeOtherPacer) {
    return "  The latency is unknown: Tactus cannot see when the other pacer starts a frame.\n";
  }
  const std::string lower_bound = lower_bound_lines();
  const std::string from = printed("  Latency %.1f ms%s from %s", latencies().mean_ms(),
                                   lower_bound.empty() ? "" : " or more",
                                   usual_basis() == InputBasis::kSeen ? "input" : "start");
  if (!has_display_times()) return from + " until rendered and presented.\n" + lower_bound;
  return from +
         printed(" to display, by %s; %.0f missed vblanks.\n", tactus_source_name(adapter_.source),
                 static_cast<double>(missed_vblanks_)) +
         lower_bound;
}

std::string Summary::lower_bound_lines() const {
  std::string text;
  const auto add = [&](const char* reason) {
    text += printed("  That is a lower bound: %s.\n", reason);
  };
  if (!has_display_times()) {
    add("it leaves out the wait for the display");
  } else if (adapter_.times_are_early != 0) {
    add("Xwayland reports a frame before it is shown");
  }
  if (usual_basis() == InputBasis::kOwnSleep) {
    add("it leaves out the game's own sleep, which may come after its input");
  } else if (usual_basis() == InputBasis::kOtherThread) {
    add("it leaves out any time before a frame reaches the thread that presents");
  }
  return text;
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

InputBasis Summary::usual_basis() const {
  return static_cast<InputBasis>(commonest(bases_));
}

tactus_limit Summary::usual_limit() const {
  return static_cast<tactus_limit>(commonest(limits_));
}

const char* Summary::limit_name() const {
  return has_own_limiter() ? "the game's own sleep" : tactus_limit_name(usual_limit());
}

bool Summary::has_own_limiter() const {
  return to_ms(own_sleep_) / 1000 > kLimiterShare * seconds();
}

double Summary::fps() const {
  return seconds() > 0 ? static_cast<double>(frames_ - 1) / seconds() : 0;
}

std::string Summary::rates() const {
  const std::optional<double> low = between_presents_.one_percent_low_fps();
  return printed("%.2f fps", fps()) + (low ? printed(", 1%% low %.0f", *low) : "");
}

}  // namespace tactus::runtime
