#include <tactus/tactus.hpp>

// Succeeds if ten frames at a cap of 200 take at least their 45 ms.
int main() {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.max_fps = 200;
  tactus::Pacer pacer(config);
  const int64_t before = tactus_now();
  for (int i = 0; i < 10; ++i) {
    const tactus::StageScope game(pacer, pacer.wait_frame().id, TACTUS_STAGE_GAME);
  }
  return tactus_now() - before >= 45000000 ? 0 : 1;
}
