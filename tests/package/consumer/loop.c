#include <tactus/tactus.h>

/* Succeeds if ten frames at a cap of 200 take at least their 45 ms. */
int main(void) {
  tactus_pacer_config config = tactus_pacer_default_config();
  config.max_fps = 200;
  tactus_pacer* pacer;
  if (tactus_pacer_create(&config, &pacer) != TACTUS_OK) return 1;
  const int64_t before = tactus_now();
  for (int i = 0; i < 10; ++i) {
    const tactus_frame frame = tactus_wait_frame(pacer);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());
  }
  tactus_pacer_destroy(pacer);
  return tactus_now() - before >= 45000000 ? 0 : 1;
}
