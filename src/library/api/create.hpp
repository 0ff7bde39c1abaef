#pragma once

#include <tactus/base.h>

#include <exception>
#include <memory>

namespace tactus::api {

/// The body of a create call, which throws nothing. `checked` is the verdict on its other
/// arguments. If that is TACTUS_OK, `make` returns a new object, which `start` may still refuse.
template <typename Object, typename Make, typename Start>
tactus_result create(Object** object, tactus_result checked, Make make, Start start) {
  if (object == nullptr) return TACTUS_ERROR_NULL_ARGUMENT;
  *object = nullptr;
  if (checked != TACTUS_OK) return checked;
  try {
    std::unique_ptr<Object> made(make());
    const tactus_result result = start(*made);
    if (result == TACTUS_OK) *object = made.release();
    return result;
  } catch (const std::exception&) {
    return TACTUS_ERROR_OUT_OF_MEMORY;  // Or out of threads or file descriptors.
  }
}

template <typename Object, typename Make>
tactus_result create(Object** object, tactus_result checked, Make make) {
  return create(object, checked, make, [](Object&) { return TACTUS_OK; });
}

}  // namespace tactus::api
