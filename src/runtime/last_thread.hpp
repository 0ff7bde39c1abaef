#pragma once

namespace tactus::runtime {

/// A program whose main() ends with pthread_exit() exits when its last thread does, which our own
/// threads would prevent for ever. If only those are left, this exits as the C library would have.
void exit_if_only_our_threads_remain();

}  // namespace tactus::runtime
