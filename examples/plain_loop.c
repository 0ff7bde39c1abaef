/* The smallest paced loop. A virtual display stands in for the GPU and the screen, so it runs
 * anywhere. Usage: example_plain_loop [FRAMES] */
#include <stdio.h>
#include <stdlib.h>
#include <tactus/tactus.h>
#include <tactus/virtual_display.h>

int main(int argc, char** argv) {
  const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : 180;
  const tactus_pacer_config config = tactus_pacer_default_config();
  const tactus_virtual_display_config screen = tactus_virtual_display_default_config();
  tactus_pacer* pacer = NULL;
  tactus_virtual_display* display = NULL;
  tactus_result result = tactus_pacer_create(&config, &pacer);
  if (result == TACTUS_OK) result = tactus_virtual_display_create(&screen, pacer, &display);
  if (result != TACTUS_OK) {
    fprintf(stderr, "%s\n", tactus_result_message(result));
    return 1;
  }

  double game_seconds = 0;
  for (long i = 0; i < frames; ++i) {
    tactus_virtual_display_acquire(display);
    const tactus_frame frame = tactus_wait_frame(pacer); /* Sleeps until the last safe moment. */

    /* Read input here, then simulate. This game takes 2 ms. */
    game_seconds += (double)frame.delta_ns / 1e9;
    tactus_wait_until(frame.start_ns + 2000000);
    tactus_report_stage(pacer, frame.id, TACTUS_STAGE_GAME, frame.start_ns, tactus_now());

    /* Its GPU takes 3 ms. The display reports that, and the flip, as an adapter would. */
    tactus_virtual_display_present(display, frame.id, 3000000);
  }

  printf("%ld frames, %.2f s of game time, latency %.1f ms\n", frames, game_seconds,
         (double)tactus_pacer_stats(pacer).latency.average_ns / 1e6);
  tactus_virtual_display_destroy(display);
  tactus_pacer_destroy(pacer);
  return 0;
}
