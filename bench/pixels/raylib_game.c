/* A stamped raylib game with vsync and 2 ms of work. EndDrawing presents and then reads input. */
#define _GNU_SOURCE
#include <raylib.h>

#include "game.h"

int main(void) {
  IF_TACTUS(tactus_auto_init(NULL));
  SetConfigFlags(FLAG_VSYNC_HINT);
  InitWindow(400, 400, "Game");
  for (int frame = 1; frame <= frames_to_run(); ++frame) {
    say_input_was_read(frame);
    IF_TACTUS(tactus_auto_current_frame());
    work_for(2000);
    BeginDrawing();
    ClearBackground(ColorFromNormalized(
        (Vector4){stamp_channel(frame, 0), stamp_channel(frame, 1), stamp_channel(frame, 2), 1}));
    EndDrawing();
  }
  return 0;
}
