#pragma once

// What only a layer needs of the adapter, since it stands in for a program that does not know us.

#include <tactus/opengl.h>

#include "library/base/time.hpp"

namespace tactus::adapters::opengl {

/// The thread slept in the frame that it is about to present. The GPU then idles between the
/// frame's two timestamps, which must not count as its work. The adapter may be null.
void leave_out_sleep(tactus_opengl* adapter, Ns begin, Ns end);

}  // namespace tactus::adapters::opengl
