#pragma once

#include <functional>

#include "runtime/live/message.hpp"

namespace tactus::runtime {

/// Starts a thread that lasts as long as the process. It answers the requests of this user's
/// commands, and calls `tick` twice a second. Throws if there can be no thread.
void start_listener(std::function<Message(const Message&)> answer, std::function<void()> tick);

}  // namespace tactus::runtime
