#include "tools/analysis/hitches.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace tactus::analysis {
namespace {

constexpr float kSlowRatio = 2.25F;  // Over two: a single missed vblank is not a hitch...
constexpr float kWorkRatio = 1.7F;   // ...unless a burst of work is seen to cause it.
constexpr float kSlowExcessMs = 8;
constexpr float kRefillRatio = 0.7F;
constexpr std::size_t kPipelineDepth = 6;  // Effects this close together have one cause.

/// The usual value on the slower side of a frame, so that a change of scene is not a hitch. It
/// rests on upper quartiles, so that a cadence of short and long frames is not one either.
class Baseline {
 public:
  explicit Baseline(const Column& column) {
    Column quartiles;
    for (std::size_t begin = 0; begin < column.size(); begin += kBlock) {
      quartiles.push_back(upper_quartile(
          std::span(column).subspan(begin, std::min(kBlock, column.size() - begin))));
    }
    // Out of range, including below zero, is absent, which fmin and fmax pass over.
    const auto at = [&](std::size_t block) {
      return block < quartiles.size() ? quartiles[block] : kAbsent;
    };
    for (std::size_t block = 0; block < quartiles.size(); ++block) {
      const float around = std::fmax(std::fmin(at(block - 1), at(block - 2)),
                                     std::fmin(at(block + 1), at(block + 2)));
      usual_.push_back(present(around) ? around : quartiles[block]);
    }
  }

  float operator[](std::size_t frame) const { return usual_[frame / kBlock]; }

 private:
  static constexpr std::size_t kBlock = 16;

  /// Keeps the largest few in order as it goes, which needs no branch on the values.
  static float upper_quartile(std::span<const float> block) {
    std::array<float, kBlock / 4 + 1> largest{};
    std::size_t count = 0;
    for (float value : block) {
      if (!present(value)) continue;
      ++count;
      for (float& kept : largest) {
        const float smaller = std::min(kept, value);
        kept = std::max(kept, value);
        value = smaller;
      }
    }
    return count == 0 ? kAbsent : largest[count - 1 - (count - 1) * 3 / 4];
  }

  Column usual_;
};

class HitchFinder {
 public:
  HitchFinder(const Run& run, const Series& series, const Refresh& refresh, bool by_flips)
      : by_flips_(by_flips),
        run_(run),
        series_(series),
        refresh_(refresh),
        frame_time_(series.frame_time),
        display_(series.display_interval) {}

  [[nodiscard]] std::vector<Hitch> find() const {
    std::vector<Hitch> hitches;
    for (std::size_t frame = 0; frame < series_.size(); ++frame) {
      if (slowness(frame) == 0) continue;
      hitches.push_back(dissect(frame, hitches.empty() ? 0 : hitches.back().frame + 1));
      frame += kPipelineDepth;
    }
    return hitches;
  }

 private:
  /// The frame's length if it is slow, else 0.
  [[nodiscard]] float slowness(std::size_t frame) const {
    const auto if_slow = [](float value, float usual, float ratio) {
      return value > usual * ratio && value > usual + kSlowExcessMs ? value : 0;
    };
    const float usual = frame_time_[frame];
    const float on_screen = series_.display_interval[frame];
    if (by_flips_) return if_slow(on_screen, display_[frame], kSlowRatio);
    return std::max(
        {if_slow(series_.frame_time[frame], usual, kSlowRatio),
         if_slow(series_.cpu[frame], usual, run_.cpu_time_includes_waits ? kSlowRatio : kWorkRatio),
         if_slow(series_.gpu[frame], usual, kWorkRatio),
         if_slow(on_screen, std::max(display_[frame], usual), kSlowRatio)});
  }

  /// Frames before `earliest` belong to the previous hitch.
  [[nodiscard]] Hitch dissect(std::size_t first, std::size_t earliest) const {
    Hitch hitch{.frame = first, .first = first, .last = first, .usual_ms = frame_time_[first]};
    if (by_flips_ || std::isnan(hitch.usual_ms)) hitch.usual_ms = display_[first];
    const std::size_t end = std::min(first + kPipelineDepth + 1, series_.size());
    for (std::size_t frame = first; frame < end; ++frame) {
      const float length = slowness(frame);
      if (length > 0) hitch.last = frame;
      if (length > hitch.length_ms) {
        hitch.length_ms = length;
        hitch.frame = frame;
      }
    }
    // A slow render or submit stage holds up the start of a later frame, not its own.
    const std::size_t begin = first - std::min(first, kPipelineDepth / 2);
    measure_effects(hitch, begin, std::min(hitch.last + 3, series_.size()));
    if (!by_flips_) move_to_stall(hitch, std::max(begin, earliest));
    while (!by_flips_ && hitch.last + 1 < series_.size() &&
           series_.frame_time[hitch.last + 1] < hitch.usual_ms * kRefillRatio &&
           hitch.refill_frames < 2 * kPipelineDepth) {
      ++hitch.last;
      ++hitch.refill_frames;
    }
    return hitch;
  }

  /// A stall reaches the screen, and the next present's interval, a frame or two after its own.
  void move_to_stall(Hitch& hitch, std::size_t begin) const {
    const auto own_time = [&](std::size_t frame) {
      const Frame& times = run_.frames[frame];
      return std::fmax(std::fmax(series_.cpu[frame], series_.gpu[frame]),
                       ms_between(times.present_begin, times.present_end));
    };
    const auto frame_time = [&](std::size_t frame) { return series_.frame_time[frame]; };
    const auto move_to_longest = [&](const auto& length_of) {
      // It must account for a good part of the hitch.
      double longest = hitch.usual_ms + (hitch.length_ms - hitch.usual_ms) / 3;
      bool found = false;
      for (std::size_t frame = begin; frame <= hitch.last; ++frame) {
        if (!(length_of(frame) > longest)) continue;
        longest = length_of(frame);
        hitch.frame = frame;
        found = true;
      }
      return found;
    };
    if (!move_to_longest(own_time)) move_to_longest(frame_time);
    hitch.first = std::min(hitch.first, hitch.frame);
  }

  void measure_effects(Hitch& hitch, std::size_t begin, std::size_t end) const {
    float cpu = 0;
    float gpu = 0;
    float in_present = 0;
    const float usual = display_[hitch.first];
    for (std::size_t frame = begin; frame < end; ++frame) {
      cpu = std::fmax(cpu, series_.cpu[frame]);
      gpu = std::fmax(gpu, series_.gpu[frame]);
      const Frame& times = run_.frames[frame];
      in_present = std::fmax(in_present, ms_between(times.present_begin, times.present_end));
      if (const Ns delta = times.delta; known(delta)) {
        hitch.recovery_ms = std::max(hitch.recovery_ms.value_or(0), to_ms(delta));
      }
      if (const double excess = series_.display_interval[frame] - usual; !std::isnan(excess)) {
        const double slot = refresh_.fixed() ? std::max<double>(*refresh_.period_ms, usual) : usual;
        const long dropped = excess > 0 && slot > 0 ? std::lround(excess / slot + 0.05) : 0;
        hitch.dropped_frames = hitch.dropped_frames.value_or(0) + dropped;
        hitch.frozen_ms = std::max(hitch.frozen_ms.value_or(0), dropped > 0 ? excess : 0);
      }
    }
    // Each of these may be waiting for the next, so the last that fits is the cause.
    const double most_of_it = (hitch.length_ms + hitch.usual_ms) / 2;
    if (in_present > most_of_it) hitch.stage = "present";
    if (cpu > most_of_it) hitch.stage = "cpu";
    if (gpu > most_of_it) hitch.stage = "gpu";
  }

  bool by_flips_;
  const Run& run_;
  const Series& series_;
  const Refresh& refresh_;
  Baseline frame_time_;
  Baseline display_;
};

}  // namespace

std::vector<Hitch> find_hitches(const Run& run, const Series& series, const Refresh& refresh,
                                bool by_flips) {
  return HitchFinder(run, series, refresh, by_flips).find();
}

std::vector<Hitch> longest(const std::vector<Hitch>& hitches, std::size_t most) {
  std::vector<Hitch> chosen(std::min(hitches.size(), most));
  std::ranges::partial_sort_copy(hitches, chosen, std::greater(), &Hitch::length_ms,
                                 &Hitch::length_ms);
  return chosen;
}

}  // namespace tactus::analysis
