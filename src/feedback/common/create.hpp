#pragma once

#include <tactus/pacer.h>

#include <exception>
#include <memory>

namespace tactus::feedback {

/// The body of an adapter's create call: constructs it, lets it start, and throws nothing.
template <typename Adapter, typename Settings>
tactus_result create(tactus_pacer* pacer, const Settings* settings, Adapter** adapter) {
  if (adapter == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  *adapter = nullptr;
  if (settings == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  try {
    auto made = std::make_unique<Adapter>(pacer);
    const tactus_result result = made->start(*settings);
    if (result == TACTUS_OK) *adapter = made.release();
    return result;
  } catch (const std::exception&) {
    return TACTUS_ERROR_OUT_OF_MEMORY;  // Or out of threads or file descriptors.
  }
}

}  // namespace tactus::feedback
