#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace tactus::analysis {

/// What keeps a game from running faster.
enum class Limit : std::uint8_t {
  kUnknown,
  kGpu,
  kCpu,
  kCap,
  kVsync,
  kCapOrVsync,  ///< A clock sets the rate, but without flips the two look the same.
};

struct RateLimit {
  Limit cause = Limit::kUnknown;
  std::string reason;             ///< The evidence, or what is missing, in sentences for the user.
  std::optional<double> cap_fps;  ///< Rendered frames a second, for kCap and kCapOrVsync.
};

}  // namespace tactus::analysis
