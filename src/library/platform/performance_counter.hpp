#pragma once

#include <cstdint>

#include "library/base/time.hpp"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#endif

namespace tactus::platform {

/// Whole seconds are converted apart: at 10 MHz, ticks times a billion overflows in 15 minutes.
constexpr Ns ticks_to_ns(std::int64_t ticks, std::int64_t ticks_per_second) {
  return ticks / ticks_per_second * kSecond + ticks % ticks_per_second * kSecond / ticks_per_second;
}

#ifdef _WIN32

/// A reading of QueryPerformanceCounter, on the clock of tactus_now().
inline Ns from_performance_counter(std::int64_t ticks) {
  LARGE_INTEGER frequency;
  QueryPerformanceFrequency(&frequency);
  return ticks_to_ns(ticks, frequency.QuadPart);
}

#endif

}  // namespace tactus::platform
