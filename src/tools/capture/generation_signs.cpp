#include "tools/capture/generation_signs.hpp"

#include <algorithm>
#include <utility>

#include "tools/capture/timeline.hpp"

namespace tactus::capture {
namespace {

// A run is judged on a few stretches, so that a long one without generation costs nothing.
constexpr std::size_t kSignStretches = 16;
constexpr std::size_t kSignStretchRows = 256;

constexpr std::size_t kRegularGroups = 8;   // In a row and of one size, which chance seldom gives.
constexpr double kLeastRegularShare = 0.3;  // Of the rows. Menus and cutscenes turn generation off.
constexpr double kClearlyMore = 0.05;       // Of the rows, for a weaker sign to win.
constexpr double kLeastFlipShare = 0.4;     // Of the mean. A generator spreads its images out.
constexpr double kLongestBurstMs = 2;       // Between a generator's presents...
constexpr double kBurstShare = 0.35;  // ...and of the mean interval. Without flips, half of each.
constexpr double kShortestMeanMs = 1.2;  // Above 800 fps every present is a burst.
constexpr double kHeavierBy = 3;         // The GPU's time for a group's first image.
constexpr double kBusyGpuPercent = 90;

double ms_of(Ns duration) {
  return known(duration) ? to_ms(duration) : kNoValue;
}

double hint_at(const std::vector<float>& column, std::size_t row) {
  return row < column.size() ? column[row] : kNoValue;
}

class SignFinder {
 public:
  SignFinder(const Run& run, const GenerationHints& hints) : run_(run), hints_(hints) {
    const std::size_t count = run.frames.size();
    const std::size_t stride = std::max(kSignStretchRows, count / kSignStretches);
    for (std::size_t begin = 1; begin < count; begin += stride) {
      for (std::size_t row = begin; row < std::min(begin + kSignStretchRows, count); ++row) {
        sample_.push_back(row);
      }
    }
    // Twelve rows hold whole groups of two, three, four or six, and the median passes over stalls.
    constexpr std::size_t kSpan = 12;
    mean_ms_ = median([&](std::size_t row) {
      const Frame& earlier = run.frames[row - std::min(row, kSpan)];
      return ms_of(minus(run.frames[row].instant(), earlier.instant())) /
             static_cast<double>(std::min(row, kSpan));
    });
    has_flips_ = std::ranges::any_of(
        sample_, [&](std::size_t row) { return known(run.frames[row].displayed); });
  }

  [[nodiscard]] std::optional<GenerationSign> find() const {
    if (!(mean_ms_ > kShortestMeanMs) || gives_even_work()) return std::nullopt;
    std::vector<GenerationSign> signs = marker_signs();
    signs.push_back(bursts(&Frame::present_end));
    if (!blocks_on_vsync()) signs.push_back(bursts(&Frame::present_begin));
    if (has_flips_) std::ranges::move(gpu_signs(), std::back_inserter(signs));
    std::optional<GenerationSign> best;
    double to_beat = kLeastRegularShare;
    for (GenerationSign& sign : signs) {
      const double share = regular_share(sign);
      if (share <= to_beat) continue;
      to_beat = share + kClearlyMore;
      best = std::move(sign);
    }
    return best;
  }

 private:
  static double flip_ms(const Run& run, std::size_t row) {
    return ms_of(minus(run.frames[row].displayed, run.frames[row - 1].displayed));
  }

  static double gpu_busy_ms(const Run& run, std::size_t row) {
    return ms_of(run.frames[row].stages[TACTUS_STAGE_GPU].work);
  }

  template <typename Measure>
  [[nodiscard]] double median(Measure measure) const {
    std::vector<double> values(sample_.size());
    std::ranges::transform(sample_, values.begin(), measure);
    return median_of(std::move(values));
  }

  /// The game's latency markers belong to rendered frames, so generated ones repeat or lack them.
  [[nodiscard]] std::vector<GenerationSign> marker_signs() const {
    if (!has_flips_) return {};
    const std::vector<float>& latency = run_.telemetry[Sensor::kPcLatency];
    const std::vector<float>& simulation = hints_.since_simulation;
    return {{"PC latency shows that several flips come from one simulated frame",
             [&run = run_, &latency](std::size_t row) {
               return hint_at(latency, row) - hint_at(latency, row - 1) > 0.75 * flip_ms(run, row);
             }},
            {"Only some presents have a simulation of their own",
             [&simulation](std::size_t row) { return !(hint_at(simulation, row - 1) > 0); }},
            {"Only some presents have a PC latency",
             [&latency](std::size_t row) { return !(hint_at(latency, row - 1) > 0); }}};
  }

  [[nodiscard]] bool may_queue_for_vsync() const {
    const auto multiplier = [&](std::size_t row) { return hint_at(hints_.multiplier, row); };
    return run_.frames[run_.frames.size() / 2].sync == Sync::kVsync && !(median(multiplier) > 1);
  }

  /// A game behind vsync can present in bursts too. It gives the GPU the same work for each...
  [[nodiscard]] bool gives_even_work() const {
    const auto busy = [&](std::size_t row) { return gpu_busy_ms(run_, row); };
    const auto change = [&](std::size_t row) { return std::abs(busy(row) / busy(row - 1) - 1); };
    if (!may_queue_for_vsync()) return false;
    if (!std::isnan(median(busy))) return median(change) < 0.3 && median(busy) > kLongestBurstMs;
    // Without busy times, it shows as frames that are presented together but finish apart.
    const auto shorter_of_two = [&](auto time_of) {
      return median([&](std::size_t row) {
        if (row < 2) return kNoValue;
        const auto since = [&](std::size_t at) {
          return ms_of(minus(time_of(run_.frames[at]), time_of(run_.frames[at - 1])));
        };
        return std::min(since(row), since(row - 1));
      });
    };
    return shorter_of_two(std::mem_fn(&Frame::present_begin)) < kLongestBurstMs &&
           shorter_of_two(std::mem_fn(&Frame::ready)) >
               std::max(kLongestBurstMs, kBurstShare * mean_ms_);
  }

  /// ...and the time between its bursts goes in a present call.
  [[nodiscard]] bool blocks_on_vsync() const {
    const auto in_present = [&](std::size_t row) {
      return ms_of(minus(run_.frames[row].present_end, run_.frames[row].present_begin));
    };
    const auto in_two = [&](std::size_t row) { return in_present(row) + in_present(row - 1); };
    return may_queue_for_vsync() && median(in_two) > mean_ms_;
  }

  /// Measured `from` the previous present's call, or from its return in case a cap slept in it.
  [[nodiscard]] GenerationSign bursts(Ns Frame::* from) const {
    const double short_ms =
        std::min(kLongestBurstMs, kBurstShare * mean_ms_) / (has_flips_ ? 1 : 2);
    return {has_flips_ ? "Presents come in bursts, which the display shows spread out"
                       : "Presents come in regular bursts, too close together to be rendered",
            [&frames = run_.frames, short_ms, from](std::size_t row) {
              const Ns interval = minus(frames[row].present_begin, frames[row - 1].*from);
              return ms_of(known(interval) ? interval : frames[row].frame_time) < short_ms;
            }};
  }

  /// For a generator that spaces its own presents. A group's first image waits for all the work.
  [[nodiscard]] std::vector<GenerationSign> gpu_signs() const {
    std::vector<GenerationSign> signs = {
        {"The GPU does nearly all its work for one present in each group, yet flips are even",
         [&run = run_, mean = mean_ms_](std::size_t row) {
           const double busy = gpu_busy_ms(run, row);
           // A game could not keep up such frames. Under a cap, the contrast must be starker.
           const double needed = busy > mean ? kHeavierBy : 2 * kHeavierBy;
           const bool heavy = busy > kLongestBurstMs && busy > needed * gpu_busy_ms(run, row - 1);
           return !heavy;
         }}};
    const double load =
        median([&](std::size_t row) { return run_.telemetry.at(Sensor::kGpuLoad, row); });
    if (load >= kBusyGpuPercent) {
      signs.push_back({"The GPU is busy, yet only one present in each group waits for it",
                       [&frames = run_.frames](std::size_t row) {
                         const auto wait = [&](const Frame& frame) {
                           return ms_of(minus(frame.ready(), frame.present_begin));
                         };
                         const double before = std::max(wait(frames[row - 1]), 1 / kHeavierBy);
                         return !(wait(frames[row]) > kHeavierBy * before);
                       }});
    }
    return signs;
  }

  [[nodiscard]] double regular_share(const GenerationSign& sign) const {
    std::size_t regular_rows = 0;
    std::size_t size = 0;
    std::size_t last_size = 0;
    std::size_t alike = 0;
    bool spread = true;
    for (const std::size_t row : sample_) {
      if (!sign.continues_group(row)) {
        const bool group = spread && size > 1 && size <= kLargestGroup;
        alike = !group ? 0 : size == last_size ? alike + 1 : 1;
        if (alike >= kRegularGroups) regular_rows += alike == kRegularGroups ? alike * size : size;
        last_size = std::exchange(size, 0);
        spread = true;
      }
      ++size;
      spread = spread && (!has_flips_ || flip_ms(run_, row) > kLeastFlipShare * mean_ms_);
    }
    return static_cast<double>(regular_rows) / static_cast<double>(sample_.size());
  }

  const Run& run_;
  const GenerationHints& hints_;
  std::vector<std::size_t> sample_;  // Rows.
  double mean_ms_ = kNoValue;        // From one present to the next.
  bool has_flips_ = false;
};

}  // namespace

std::optional<GenerationSign> find_generation_sign(const Run& run, const GenerationHints& hints) {
  return SignFinder(run, hints).find();
}

}  // namespace tactus::capture
