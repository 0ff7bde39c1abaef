#pragma once

#include <string>

namespace tactus::launch {

/// A program that is killed, or never presents, cannot print its own summary. This starts a small
/// process, no child of ours, which waits for this one to end and then prints and removes the file.
/// Returns false if it could not.
bool print_after_exit(const std::string& path);

}  // namespace tactus::launch
