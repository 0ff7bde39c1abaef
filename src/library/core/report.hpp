#pragma once

#include "library/core/frame_log.hpp"

namespace tactus::core {

/// What an engine tells the pacer about a frame.
struct Report {
  enum Kind : std::uint8_t { kSpan, kStage, kPresentCall, kDisplayed, kDiscarded };

  Kind kind = kSpan;
  FrameId id = 0;
  Ns begin = kUnknown;
  Ns end = kUnknown;  ///< Or the instant, for a report that is not a span.
  std::size_t stage = 0;
};

}  // namespace tactus::core
