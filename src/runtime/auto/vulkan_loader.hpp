#pragma once

// The Vulkan loader learns of layers from environment variables. Setting one would reach every
// child process, so we change only what the loader is told when it reads them.

#include <span>
#include <string_view>

#include "runtime/hooks/interpose.hpp"

namespace tactus::runtime {

/// Writes the file that names this library as a layer, so that a game ships the library alone.
/// Returns false if it cannot.
bool write_layer_manifest();

bool is_vulkan_loader(std::string_view file);
/// For the loader's imports only.
std::span<const Interposition> loader_interpositions();

}  // namespace tactus::runtime
