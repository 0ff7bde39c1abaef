#pragma once

#include <string>

#include "contest.hpp"

namespace tactus::bench {

/// An SVG picture of latency against lost frames on each display, with each rule's margin swept.
std::string draw_curves(const Contest& contest);

}  // namespace tactus::bench
