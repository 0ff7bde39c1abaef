#pragma once

#include "platform/thread.hpp"

namespace tactus::feedback {
using platform::start_thread;
}  // namespace tactus::feedback
