// <tactus/auto.h> where graphics calls cannot be seen, so that a game needs no #ifdef.

#include <tactus/auto.h>

#include <atomic>

#include "runtime/auto/plain_pacer.hpp"

#ifdef __linux__
#pragma message("tactus::auto will not pace: see Tactus's docs/getting-started.md for the headers")
#endif

namespace {

std::atomic<tactus_pacer*> pacer = nullptr;

}  // namespace

tactus_result tactus_auto_init(const tactus_pacer_config* config) {
  static tactus_pacer* const created = tactus::runtime::create_plain_pacer();
  pacer = created;
  return tactus::runtime::apply_config(created, config);
}

tactus_frame tactus_auto_wait_frame() {
  return tactus_wait_frame(pacer);
}

tactus_frame tactus_auto_current_frame() {
  return tactus_wait_frame(pacer);
}

tactus_pacer* tactus_auto_pacer() {
  return pacer;
}

void tactus_auto_mark(tactus_mark, uint64_t) {}

tactus_auto_status tactus_auto_get_status() {
  return {.state = pacer != nullptr ? TACTUS_AUTO_UNSUPPORTED : TACTUS_AUTO_NOT_INITIALISED};
}
