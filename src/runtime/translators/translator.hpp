#pragma once

#include <cstdint>
#include <string_view>

namespace tactus::runtime {

/// What turns a game's Direct3D into Vulkan.
enum class Translator : std::uint8_t { kNone, kDxvk, kVkd3d };

/// From VkApplicationInfo::pEngineName, which may be null.
Translator translator_named(const char* engine);

/// Whether it has a pacer or a cap of its own turned on. It reads the player's settings and files.
bool paces_by_itself(Translator translator);

/// The value that a DXVK setting has for a program, or empty. Each `separator` ends a line.
std::string_view dxvk_setting(std::string_view settings, char separator, std::string_view program,
                              std::string_view key);

}  // namespace tactus::runtime
