#pragma once

#include <tactus/base.h>

#include <cstdint>

namespace tactus {

/// An instant or a duration, in nanoseconds.
using Ns = std::int64_t;

inline constexpr Ns kUnknown = TACTUS_UNKNOWN;
inline constexpr Ns kNever = INT64_MAX;
inline constexpr Ns kMicrosecond = 1'000;
inline constexpr Ns kMillisecond = 1'000'000;
inline constexpr Ns kSecond = 1'000'000'000;

/// The periods that a display may have.
inline constexpr Ns kShortestRefresh = kMillisecond;
inline constexpr Ns kLongestRefresh = kSecond;

constexpr bool known(Ns time) {
  return time != kUnknown;
}

/// Keeps a caller's time within 73 years of zero, so that sums and differences cannot overflow.
constexpr Ns bounded(Ns time) {
  constexpr Ns kLimit = Ns{1} << 61;
  return time < -kLimit ? -kLimit : (time > kLimit ? kLimit : time);
}

/// The value must fit.
constexpr std::int64_t nearest_integer(double value) {
  return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5));
}

constexpr Ns to_ns(double nanoseconds) {
  return nearest_integer(nanoseconds);
}

constexpr Ns from_ms(double milliseconds) {
  return to_ns(milliseconds * 1e6);
}

constexpr double to_ms(Ns time) {
  return static_cast<double>(time) / 1e6;
}

/// The period, in nanoseconds, of a rate in hertz.
constexpr double period_of(double hertz) {
  return 1e9 / hertz;
}

}  // namespace tactus
