#pragma once

#include <cmath>
#include <vector>

#include "library/base/time.hpp"
#include "tools/capture/numbers.hpp"

namespace tactus::capture {

/// No frame or latency is this long: such a value has wrapped or is damaged.
inline constexpr Ns kLongestDuration = 3600 * kSecond;
/// Three years. Sums of instants within this cannot overflow.
inline constexpr Ns kLongestCapture = 100'000'000 * kSecond;

/// A cell as nanoseconds, or kUnknown if it is empty or beyond the limit.
inline Ns to_signed_time(double value, double unit = kMillisecond, Ns limit = kLongestDuration) {
  return std::abs(value * unit) < static_cast<double>(limit) ? to_ns(value * unit) : kUnknown;
}

inline Ns to_duration(double value, double unit = kMillisecond) {
  return value >= 0 ? to_signed_time(value, unit) : kUnknown;
}

inline Ns plus(Ns a, Ns b) {
  return known(a) && known(b) ? a + b : kUnknown;
}

inline Ns minus(Ns a, Ns b) {
  return known(a) && known(b) ? a - b : kUnknown;
}

/// Tools write 0 for what they did not measure.
inline Ns unless_zero(Ns time) {
  return time == 0 ? kUnknown : time;
}

/// kNoValue if there are none.
double median_of(std::vector<double> values);

/// How far a clock column moved between two rows, and how long they say that took.
struct Step {
  double ticks = 0;
  double interval_ns = 0;
};

/// The power of 1000, from a nanosecond to a second, that is nearest to `unit_ns`.
double nearest_unit(double unit_ns);

/// The nanoseconds in a clock's unit, which its name does not reliably give. kNoValue if the clock
/// does not follow the intervals to within `precision`. A counter may tick at any rate.
double find_clock_unit(const std::vector<Step>& steps, bool is_counter, Ns precision);

/// Throws if the clock keeps going back, as it does once rows are sorted by another column.
void refuse_if_shuffled(const std::vector<Step>& steps);

/// Whether rows were taken on a timer, and are not consecutive frames.
bool is_sampled(const std::vector<Step>& steps, double unit_ns);

struct Clock {
  double unit_ns = kNoValue;  ///< kNoValue if there is no clock to trust.
  double origin = 0;          ///< Its reading at time 0.
};

/// Places one swap chain's rows in time. Intervals are added up, since they are written with more
/// precision than clocks; the clock shows where rows are missing or an interval is damaged.
class Timeline {
 public:
  enum class Link { kNext, kGap, kContradiction };

  explicit Timeline(Clock clock = {}) : clock_(clock) {}

  /// Moves to the next row, unless its interval is contradicted. With an unknown interval, follows
  /// the clock. `skipped` is the file's count of skipped rows so far.
  Link advance(double reading, Ns interval, std::size_t skipped);

  [[nodiscard]] Ns now() const { return now_; }
  /// The time from one reading to another, or kUnknown.
  [[nodiscard]] Ns between(double from, double to) const {
    return to_signed_time(to - from, clock_.unit_ns, kLongestCapture / 100);
  }

 private:
  Clock clock_;
  Ns now_ = kUnknown;
  double reading_ = kNoValue;
  std::size_t skipped_ = 0;
};

}  // namespace tactus::capture
