#pragma once

#include <functional>

#include "tools/capture/rows.hpp"
#include "tools/capture/text.hpp"

namespace tactus::capture {

/// Parses the rest of a text on several threads, and passes each block's rows to `take`, one block
/// at a time and in order. The first exception stops the work and is thrown again here.
void parse_blocks(Text& text, const Layout& layout, const std::function<void(const Rows&)>& take);

}  // namespace tactus::capture
