#pragma once

#include <cstdint>
#include <string>

namespace tactus::platform {

std::uint32_t process_id();

/// Its file's name, without the folder; empty where the system does not say.
std::string program_name();

}  // namespace tactus::platform
