#pragma once

// What only a layer needs of the adapter, since it stands in for a program that does not know us.

#include <tactus/opengl.h>

#include "library/base/time.hpp"

namespace tactus::adapters::opengl {

/// The thread slept in the frame that it is about to present. The GPU then idles between the
/// frame's two timestamps, which must not count as its work. The adapter may be null.
void leave_out_sleep(tactus_opengl* adapter, Ns begin, Ns end);

/// The thread may be the game's own, and a generator may space its images itself.
void hold_only_first_image(tactus_opengl* adapter);

}  // namespace tactus::adapters::opengl
