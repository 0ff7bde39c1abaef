#pragma once

#include "library/core/display/display.hpp"
#include "library/core/logged_frame.hpp"

namespace tactus::core {

/// How long before its flip an image is released, so that it is shown then and no sooner.
Ns release_lead(const Display& display);

/// When to present one of a frame's images; kUnknown for at once. It notes its answer in the frame.
/// `previous_flip` is when the image before the frame's first is shown, if that is known.
Ns time_to_present(LoggedFrame& frame, std::uint32_t image, const Display& display,
                   Ns previous_flip, Ns now);

}  // namespace tactus::core
