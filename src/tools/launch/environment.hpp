#pragma once

#include <filesystem>

#include "tools/launch/launch.hpp"

namespace tactus::launch {

/// Sets the variables of any leading NAME=VALUE, and returns the rest, which is never empty.
Command export_assignments(Command command);

/// Makes the programs that this process starts load the layer and the preload from a build tree or
/// an installation. Throws, saying what to do, if they are not there or cannot be loaded from
/// there.
void load_layer_from(const std::filesystem::path& prefix);

/// Passes the options on to the layer. Variables that the user has set for other options stay.
void export_options(const Options& options);

}  // namespace tactus::launch
