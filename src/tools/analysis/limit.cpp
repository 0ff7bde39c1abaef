// What limits the frame rate. Each rule needs evidence of its own, and none wins by default.

#include <fmt/format.h>

#include <algorithm>

#include "tools/analysis/cadence.hpp"
#include "tools/analysis/gpu_use.hpp"
#include "tools/analysis/starts.hpp"

namespace tactus::analysis {
namespace {

constexpr double kFills = 0.8;         // Of the frame time, for work that sets it.
constexpr double kFewMisses = 0.02;    // Of flips, for a game that keeps up with the display.
constexpr double kUnlikeScenes = 1.3;  // One scene's frame time over another's.
constexpr double kMostOfTheTime = 0.6;

using Answer = std::optional<RateLimit>;

class LimitFinder {
 public:
  explicit LimitFinder(const Clues& clues)
      : clues_(clues),
        run_(clues.run),
        refresh_(clues.metrics.refresh),
        frame_ms_(clues.frame_time),
        pace_(find_pace(clues.series.frame_time, clues.run.sampled)),
        cadence_(find_cadence(clues, pace_)),
        gpu_(clues),
        gpu_work_(gpu_.busy.value_or(0) * frame_ms_),
        cpu_work_(run_.cpu_time_includes_waits ? std::nullopt : clues.cpu) {}

  [[nodiscard]] RateLimit find() const {
    using Self = LimitFinder;
    for (const auto rule :
         {&Self::unlike_scenes, &Self::stated_cap, &Self::every_vblank, &Self::saturated_gpu,
          &Self::slower_cadence, &Self::most_vblanks, &Self::measured_work, &Self::timer,
          &Self::gpu_ahead_of_cpu, &Self::cpu_by_elimination}) {
      if (Answer answer = (this->*rule)()) return std::move(*answer);
    }
    return {.reason = what_is_missing()};
  }

 private:
  [[nodiscard]] RateLimit gpu_limit() const { return {Limit::kGpu, gpu_.evidence}; }

  [[nodiscard]] RateLimit cpu_limit() const {
    std::string reason = "Frame times vary as work does, and as no cap would let them.";
    if (clues_.cpu) {
      reason = fmt::format("The CPU takes {:.1f} ms of a typical {:.1f} ms frame.", *clues_.cpu,
                           frame_ms_);
    }
    return {Limit::kCpu, gpu_.evidence.empty() ? reason : reason + " " + gpu_.evidence};
  }

  [[nodiscard]] RateLimit display_limit() const {
    const double hz = 1e3 / *refresh_.period_ms;
    const std::string pace =
        refresh_.inferred()
            ? fmt::format("{:.2f} Hz, which may be a fraction of the display's rate", hz)
            : fmt::format("the display's {}{:.2f} Hz", refresh_.fixed() ? "" : "highest rate, ",
                          hz);
    const std::string rate =
        fmt::format("{:.0f}% of flips keep to {}", 100 * (1 - cadence_.off_step), pace);
    const bool own_starts = clues_.metrics.latency_ms && !run_.cpu_time_includes_waits;
    if (own_starts || waits_for_display(clues_)) return {Limit::kVsync, rate + "."};
    return {Limit::kCapOrVsync, rate + ", but frames are not seen to wait for it.",
            1e3 / *refresh_.period_ms / clues_.images};
  }

  /// The work that can set the frame time. Under vsync, work just over a period can cost two.
  [[nodiscard]] double filling_ms() const {
    if (!refresh_.fixed()) return kFills * frame_ms_;
    const double slot = *refresh_.period_ms * clues_.images;
    return std::min(kFills * frame_ms_, std::max(slot, frame_ms_ - slot));
  }

  /// Every other rule goes by the typical frame, and a fast menu can hold most of the frames.
  [[nodiscard]] Answer unlike_scenes() const {
    if (run_.sampled || !pace_.usual_ms ||
        *pace_.usual_by_time_ms < kUnlikeScenes * *pace_.usual_ms) {
      return std::nullopt;
    }
    if (const double share = share_of_time_saturated(clues_); share >= kMostOfTheTime) {
      return RateLimit{Limit::kGpu,
                       fmt::format("The GPU is saturated for {:.0f}% of the time.", 100 * share)};
    }
    return RateLimit{
        .reason = fmt::format(
            "Most frames come at {:.0f} fps, but most of the time is spent at {:.0f} or less. "
            "Choose one scene with --from and --to.",
            1e3 / *pace_.usual_ms, 1e3 / *pace_.usual_by_time_ms)};
  }

  [[nodiscard]] Answer stated_cap() const {
    const double share_of_cap = 1e3 / pace_.usual_ms.value_or(frame_ms_) / run_.max_fps;
    if (run_.max_fps <= 0 || std::abs(share_of_cap - 1) > kSameRate) return std::nullopt;
    return RateLimit{Limit::kCap,
                     fmt::format("The run states a cap of {:.5g} fps, and holds it.", run_.max_fps),
                     run_.max_fps};
  }

  [[nodiscard]] Answer every_vblank() const {
    return cadence_.off_step <= kFewMisses ? most_vblanks() : std::nullopt;
  }

  [[nodiscard]] Answer most_vblanks() const {
    return cadence_.vblanks == 1 ? Answer(display_limit()) : std::nullopt;
  }

  [[nodiscard]] Answer saturated_gpu() const {
    if (gpu_.contradictory) {
      return RateLimit{.reason = gpu_.evidence +
                                 " These disagree, as when another program uses "
                                 "the GPU or the load is another GPU's."};
    }
    if (!gpu_.saturated || (gpu_.busy && cpu_work_ > gpu_work_)) return std::nullopt;
    // A GPU can slow its clock until it fills the time that a cap leaves it.
    if (pace_.timer && pace_.timer->common && pace_.timer->exact && gpu_.backlog < kFills &&
        !cpu_work_) {
      return RateLimit{.reason = fmt::format("{} But frames also keep to exactly {:.2f} fps, as "
                                             "under a cap or vsync.",
                                             gpu_.evidence, 1e3 / pace_.timer->period_ms)};
    }
    return gpu_limit();
  }

  /// Every second or third vblank: chosen, or forced by work that just misses the one before.
  [[nodiscard]] Answer slower_cadence() const {
    if (cadence_.vblanks < 2) return std::nullopt;
    const auto vblanks = static_cast<double>(cadence_.vblanks);
    const double fps = 1e3 / (*refresh_.period_ms * clues_.images * vblanks);
    const std::string rate = fmt::format("Each image stays for {} refreshes", cadence_.vblanks);
    if (run_.swap_interval == cadence_.vblanks) {
      return RateLimit{Limit::kVsync, rate + ", which is the game's swap interval."};
    }
    const Starts starts = starts_of(clues_, 0, run_.frames.size());
    if (starts == Starts::kDrifting) {
      return RateLimit{Limit::kCap, rate + ", and starts drift against the vblanks.", fps};
    }
    const bool cpu_is_work = cpu_work_ || clues_.cpu < kFits * frame_ms_;
    if (!cpu_is_work && !pace_.timer) return std::nullopt;
    const double cpu = cpu_is_work ? clues_.cpu.value_or(0) : 0;
    if ((cpu_work_ || starts == Starts::kAtVblank) &&
        std::max(cpu, gpu_work_) > frame_ms_ * (1 - 1 / vblanks)) {
      RateLimit limit = gpu_work_ > cpu ? gpu_limit() : cpu_limit();
      limit.reason += " With vsync, that costs a whole extra refresh.";
      return limit;
    }
    if (!gpu_.has_room) return std::nullopt;
    return RateLimit{Limit::kCapOrVsync, rate + ".", fps};
  }

  /// For a source that times the work itself, with no waits in it.
  [[nodiscard]] Answer measured_work() const {
    const double needed = pace_.timer ? kSaturated * frame_ms_ : filling_ms();
    if (!cpu_work_ || std::max(gpu_work_, *cpu_work_) <= needed) return std::nullopt;
    return gpu_work_ >= *cpu_work_ ? gpu_limit() : cpu_limit();
  }

  /// Whether a timer's rate is known not to come from the display.
  [[nodiscard]] bool apart_from_display(const Timer& timer) const {
    if (run_.display_kind == TACTUS_DISPLAY_IMMEDIATE) return true;
    if (!refresh_.period_ms) {
      // A driver can force vsync on a game that allows tearing, but its flips are then very even.
      const bool may_tear = refresh_.kind == TACTUS_DISPLAY_IMMEDIATE || clues_.images > 1;
      return flips_when_ready(run_) || (may_tear && flips_are_uneven(clues_.series));
    }
    const double vblanks = timer.period_ms / clues_.images / *refresh_.period_ms;
    const double offset = std::abs(vblanks / std::max(1.0, std::round(vblanks)) - 1);
    // Flips give the display's rate precisely, but a stated rate is often rounded.
    if (refresh_.fixed() && clues_.metrics.display_interval_ms)
      return offset * timer.period_ms > 3 * timer.error_ms && offset > 1e-4;
    return offset > kSameRate / 2;
  }

  [[nodiscard]] Answer timer() const {
    // A still scene keeps a busy GPU as steady as a timer, but seldom at a round rate.
    if (!pace_.timer) return std::nullopt;
    if (!gpu_.has_room && (!pace_.timer->round || gpu_.backlog >= kFills)) return std::nullopt;
    const double fps = 1e3 / pace_.timer->period_ms;
    const std::string rate = fmt::format("A clock holds frames to {:.2f} fps", fps);
    if (apart_from_display(*pace_.timer)) {
      return RateLimit{Limit::kCap, rate + ", and it is not the display's.", fps};
    }
    return RateLimit{Limit::kCapOrVsync, rate + "; the capture does not show which.", fps};
  }

  /// For a GPU short of saturation, or one whose load and busy time are not recorded.
  [[nodiscard]] Answer gpu_ahead_of_cpu() const {
    // Behind vsync the GPU waits for a free buffer, which makes a backlog too.
    if (gpu_.load || (!gpu_.busy && queues_for_display(clues_))) return std::nullopt;
    const double share = gpu_.busy.value_or(gpu_.backlog);
    const bool ahead = share * frame_ms_ >= clues_.cpu.value_or(frame_ms_) || share >= kSaturated;
    return ahead && share > kFills ? Answer(gpu_limit()) : std::nullopt;
  }

  /// CPU time that includes waits always fills the frame, so it counts only once the GPU, a timer
  /// and the display are all ruled out.
  [[nodiscard]] Answer cpu_by_elimination() const {
    if (cpu_work_ || !gpu_.has_room || !pace_.like_work) return std::nullopt;
    if (clues_.cpu && *clues_.cpu <= filling_ms()) return std::nullopt;
    const bool woken_by_display = starts_of(clues_, 0, run_.frames.size()) == Starts::kAtVblank;
    return woken_by_display || queues_for_display(clues_) ? std::nullopt : Answer(cpu_limit());
  }

  [[nodiscard]] std::string what_is_missing() const {
    if (gpu_.has_room) {
      return cpu_work_ ? "No stage fills the frame, and frames keep to no clock."
                       : gpu_.evidence + " The rest could be the CPU's work or a wait.";
    }
    if (gpu_.load || gpu_.busy) return gpu_.evidence + " That neither saturates nor clears it.";
    return "The capture does not show how busy the GPU is.";
  }

  const Clues& clues_;
  const Run& run_;
  const Refresh& refresh_;
  double frame_ms_;
  Pace pace_;
  Cadence cadence_;
  GpuUse gpu_;
  double gpu_work_;                 // In milliseconds; 0 if not known.
  std::optional<double> cpu_work_;  // Likewise, if it holds no waits.
};

}  // namespace

RateLimit find_limit(const Clues& clues) {
  constexpr std::size_t kFewestSamples = 5;
  const bool enough =
      clues.run.sampled ? clues.series.size() >= kFewestSamples : can_diagnose(clues.metrics);
  if (!enough || clues.frame_time <= 0) return {.reason = "The capture is too short."};
  return LimitFinder(clues).find();
}

}  // namespace tactus::analysis
