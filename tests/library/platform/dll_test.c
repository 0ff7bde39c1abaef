/* A C program that uses the DLL, as an engine would. */
#include <tactus/tactus.h>

int main(void) {
  const tactus_pacer_config config = tactus_pacer_default_config();
  tactus_pacer* pacer;
  if (tactus_pacer_create(&config, &pacer) != TACTUS_OK) return 1;
  const tactus_frame frame = tactus_wait_frame(pacer);
  tactus_pacer_destroy(pacer);
  return frame.id == 1 && frame.start_ns <= tactus_now() ? 0 : 2;
}
