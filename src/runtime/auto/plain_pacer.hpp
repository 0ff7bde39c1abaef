#pragma once

#include <tactus/pacer.h>

namespace tactus::runtime {

/// The pacer of a program whose graphics are not watched. With no reports it still smooths the
/// delta time and keeps a cap. It is null if it could not be created.
inline tactus_pacer* create_plain_pacer() {
  const tactus_pacer_config defaults = tactus_pacer_default_config();
  tactus_pacer* pacer = nullptr;
  tactus_pacer_create(&defaults, &pacer);
  return pacer;
}

/// The result of tactus_auto_init.
inline tactus_result apply_config(tactus_pacer* pacer, const tactus_pacer_config* config) {
  if (pacer == nullptr) return TACTUS_ERROR_OUT_OF_MEMORY;
  return config != nullptr ? tactus_pacer_configure(pacer, config) : TACTUS_OK;
}

}  // namespace tactus::runtime
