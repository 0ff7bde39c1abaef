#pragma once

#include <tactus/pacer.h>

#include "library/api/create.hpp"

namespace tactus::adapters {

/// The body of an adapter's create call: constructs it, and lets it start.
template <typename Adapter, typename Settings>
tactus_result create(tactus_pacer* pacer, const Settings* settings, Adapter** adapter) {
  return api::create(
      adapter, settings != nullptr ? TACTUS_OK : TACTUS_ERROR_NULL_ARGUMENT,
      [=] { return new Adapter(pacer); }, [=](Adapter& made) { return made.start(*settings); });
}

}  // namespace tactus::adapters
