#pragma once

namespace tactus::runtime {

/// Puts our hooks in front of the program's OpenGL, input and sleep calls, and of those of every
/// library that it loads later. It is done once.
void redirect_program();

}  // namespace tactus::runtime
