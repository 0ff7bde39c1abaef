#pragma once

// What a script can read and set on the singleton.

#include <tactus/auto.h>

#include <optional>
#include <span>
#include <string_view>

#include "variant.hpp"

namespace tactus::godot {

/// A property that is also a project setting, under "tactus/pacing/".
struct Setting {
  const char* name;
  const char* range;  ///< For the editor's slider; null for a switch.
  double (*read)(const tactus_pacer_config& config);
  void (*write)(tactus_pacer_config& config, double value);

  [[nodiscard]] Variant value_in(const tactus_pacer_config& config) const;
};

/// A property that can only be read.
struct Figure {
  const char* name;
  const char* monitor;  ///< Its title in the debugger, or null.
  Variant (*read)();
};

std::span<const Setting> settings();
std::span<const Figure> figures();

/// The frame that the figures speak of.
void set_current_frame(const tactus_frame& frame);

std::optional<Variant> get_property(std::string_view name);
/// Returns false if there is no such setting. A value that is refused gets a warning.
bool set_property(std::string_view name, const Variant& value);

}  // namespace tactus::godot
