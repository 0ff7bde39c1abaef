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

/// Passes the command line's options on to the layer. Variables that the user has set for other
/// options stay.
void export_options(const Profile& options);

/// The same for config.toml, whose `chosen` profile is that of the command. It gives way to the
/// variables. The layer picks the table of its own process, which a launcher may start much later.
void export_profiles(const Profiles& profiles, const Profile& chosen);

}  // namespace tactus::launch
