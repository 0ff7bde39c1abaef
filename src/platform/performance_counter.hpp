#pragma once

#include <cstdint>

#include "core/time.hpp"

namespace tactus::platform {

/// Whole seconds are converted apart: at 10 MHz, ticks times a billion overflows in 15 minutes.
constexpr Ns ticks_to_ns(std::int64_t ticks, std::int64_t ticks_per_second) {
  return ticks / ticks_per_second * kSecond + ticks % ticks_per_second * kSecond / ticks_per_second;
}

}  // namespace tactus::platform
