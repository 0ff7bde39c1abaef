#include "properties.hpp"

#include <algorithm>
#include <atomic>

namespace tactus::godot {
namespace {

// Scripts may read these from any thread.
std::atomic<std::int64_t> delta_ns = 0;
std::atomic<std::int64_t> display_ns = 0;

tactus_stats stats() {
  return tactus_pacer_stats(tactus_auto_pacer());
}

/// 0 if it is not known.
Variant milliseconds(const tactus_stat& stat) {
  return stat.average_ns == TACTUS_UNKNOWN ? 0.0 : static_cast<double>(stat.average_ns) / 1e6;
}

Variant seconds(std::int64_t duration_ns) {
  return static_cast<double>(std::max<std::int64_t>(duration_ns, 0)) / 1e9;
}

Variant status() {
  const tactus_auto_status now = tactus_auto_get_status();
  const bool sees_frames = now.state == TACTUS_AUTO_VULKAN || now.state == TACTUS_AUTO_OPENGL;
  return sees_frames ? tactus_state_name(tactus_pacer_status(tactus_auto_pacer()).state)
                     : tactus_auto_state_message(now.state);
}

constexpr Setting kSettings[] = {
    {"enabled", nullptr,
     [](const tactus_pacer_config& config) { return config.mode != TACTUS_MODE_OFF ? 1.0 : 0.0; },
     [](tactus_pacer_config& config, double value) {
       config.mode = value != 0 ? TACTUS_MODE_ADAPTIVE : TACTUS_MODE_OFF;
     }},
    {"max_fps", "0,1000,0.01,or_greater",
     [](const tactus_pacer_config& config) { return config.max_fps; },
     [](tactus_pacer_config& config, double value) { config.max_fps = value; }},
    {"resilience", "0,1,0.01", [](const tactus_pacer_config& config) { return config.resilience; },
     [](tactus_pacer_config& config, double value) { config.resilience = value; }}};

constexpr Figure kFigures[] = {
    {"delta", nullptr, [] { return seconds(delta_ns); }},
    {"time_until_display", nullptr, [] { return seconds(display_ns - tactus_now()); }},
    {"latency_ms", "Tactus/Latency (ms)", [] { return milliseconds(stats().latency); }},
    {"displayed_fps", "Tactus/Displayed FPS", [] { return Variant(stats().displayed_fps); }},
    {"missed_vblanks", "Tactus/Missed vblanks",
     [] { return Variant(static_cast<std::int64_t>(stats().missed_vblanks)); }},
    {"gpu_ms", "Tactus/GPU (ms)", [] { return milliseconds(stats().stages[TACTUS_STAGE_GPU]); }},
    {"animation_error_ms", "Tactus/Animation error (ms)",
     [] { return milliseconds(stats().animation_error); }},
    {"limit", nullptr,
     [] { return Variant(tactus_limit_name(tactus_pacer_status(tactus_auto_pacer()).limit)); }},
    {"status", nullptr, status}};

template <typename Property>
const Property* find(std::span<const Property> properties, std::string_view name) {
  const auto found = std::ranges::find(properties, name, &Property::name);
  return found != properties.end() ? &*found : nullptr;
}

}  // namespace

Variant Setting::value_in(const tactus_pacer_config& config) const {
  return range != nullptr ? Variant(read(config)) : Variant(read(config) != 0);
}

std::span<const Setting> settings() {
  return kSettings;
}

std::span<const Figure> figures() {
  return kFigures;
}

void set_current_frame(const tactus_frame& frame) {
  delta_ns = frame.delta_ns;
  display_ns = frame.display_ns;
}

std::optional<Variant> get_property(std::string_view name) {
  if (const Figure* figure = find(figures(), name)) return figure->read();
  const Setting* setting = find(settings(), name);
  if (setting == nullptr) return std::nullopt;
  return setting->value_in(tactus_pacer_get_config(tactus_auto_pacer()));
}

bool set_property(std::string_view name, const Variant& value) {
  const Setting* setting = find(settings(), name);
  if (setting == nullptr) return false;
  tactus_pacer_config config = tactus_pacer_get_config(tactus_auto_pacer());
  setting->write(config, value.number());
  const tactus_result result = tactus_pacer_configure(tactus_auto_pacer(), &config);
  if (result != TACTUS_OK) print_warning(tactus_result_message(result), "Tactus", "", 0, 1);
  return true;
}

}  // namespace tactus::godot
