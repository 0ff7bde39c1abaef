#include "runtime/config_keeper.hpp"

#include <algorithm>
#include <tuple>

namespace tactus::runtime {
namespace {

template <typename Config>
auto overridable_fields(Config& config) {
  return std::tie(config.mode, config.max_fps, config.resilience, config.display.kind,
                  config.generated_frames);
}

}  // namespace

double lower_cap(double one, double other) {
  return one > 0 && other > 0 ? std::min(one, other) : std::max(one, other);
}

ConfigKeeper::ConfigKeeper(tactus_pacer* pacer)
    : pacer_(pacer), programs_(tactus_pacer_get_config(pacer)), in_use_(programs_) {}

void ConfigKeeper::read_programs_changes() {
  const tactus_pacer_config now = tactus_pacer_get_config(pacer_);
  tactus_pacer_config wanted = now;
  // A field that is as we left it may hold our override, which the program only copied back.
  if (now.mode == in_use_.mode) wanted.mode = programs_.mode;
  if (now.max_fps == in_use_.max_fps) wanted.max_fps = programs_.max_fps;
  if (now.resilience == in_use_.resilience) wanted.resilience = programs_.resilience;
  if (now.display.kind == in_use_.display.kind) wanted.display.kind = programs_.display.kind;
  if (now.generated_frames == in_use_.generated_frames) {
    wanted.generated_frames = programs_.generated_frames;
  }
  programs_ = wanted;
  in_use_ = now;
}

void ConfigKeeper::apply(const Overrides& overrides) {
  tactus_pacer_config config = programs_;
  if (overrides.pacing_off) config.mode = TACTUS_MODE_OFF;
  config.max_fps = lower_cap(config.max_fps, overrides.max_fps);
  config.resilience = overrides.resilience.value_or(config.resilience);
  if (config.display.kind == TACTUS_DISPLAY_AUTO) config.display.kind = overrides.display;
  if (config.generated_frames == 0) config.generated_frames = overrides.generated_frames;
  if (overridable_fields(config) == overridable_fields(in_use_)) return;
  if (tactus_pacer_configure(pacer_, &config) == TACTUS_OK) in_use_ = config;
}

}  // namespace tactus::runtime
