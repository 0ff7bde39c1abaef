// The preloaded library's own definitions of the C library's sleeps.

#include "runtime/hooks/sleeps.hpp"

#include <dlfcn.h>

#include "runtime/hooks/interpose.hpp"

namespace tactus::runtime {

// The function is looked up when we are loaded, as a signal handler could not do it safely, or
// sooner if another library's constructor sleeps. The label gives ours its real name without
// clashing with the headers' declarations.
#define TACTUS_DEFINE_SLEEP(name, waits_for_messages, parameters, ...)                \
  void* next_##name = real_dlsym(RTLD_NEXT, #name);                                   \
  TACTUS_API int timed_##name parameters __asm__(#name);                              \
  int timed_##name parameters {                                                       \
    void* next = next_##name != nullptr ? next_##name : real_dlsym(RTLD_NEXT, #name); \
    return timed<waits_for_messages>(reinterpret_cast<decltype(&timed_##name)>(next), \
                                     __VA_ARGS__);                                    \
  }

// NOLINTNEXTLINE(bugprone-reserved-identifier): two are the C library's names.
TACTUS_FOR_EACH_SLEEP(TACTUS_DEFINE_SLEEP)

#undef TACTUS_DEFINE_SLEEP

}  // namespace tactus::runtime
