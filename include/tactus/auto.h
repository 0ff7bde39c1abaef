/* Pacing for any engine in two calls. Tactus watches the program's own Vulkan or OpenGL calls for
 * the GPU's and the display's times, so there is nothing to report. docs/auto.md has the details.
 *
 * Link tactus::auto (pkg-config: tactus-auto), which also holds all of <tactus/tactus.h>. Every
 * call is safe whatever went wrong: the game then runs unpaced, and tactus_auto_get_status says
 * why. */
#ifndef TACTUS_AUTO_H
#define TACTUS_AUTO_H

#include <tactus/tactus.h>
#include <tactus/window.h>

TACTUS_BEGIN_C

/* Call it before the window and the device are made. Null means the default config. A later call
 * only changes the settings. If the config is refused, the defaults or the old settings apply. */
TACTUS_API tactus_result tactus_auto_init(const tactus_pacer_config* config);

/* Call it once a frame, before reading input. It sleeps until the frame should start. */
TACTUS_API tactus_frame tactus_auto_wait_frame(void);

/* In place of tactus_auto_wait_frame, for a framework that presents and then reads input with no
 * place for a call between. Tactus then waits inside the present, and this returns the frame that
 * began there. Call it once a frame and keep the result: where Tactus sees no presents, each call
 * begins a frame. After tactus_auto_wait_frame it just gives that frame again. */
TACTUS_API tactus_frame tactus_auto_current_frame(void);

/* For settings, statistics and the recorder; null before tactus_auto_init. It lasts as long as the
 * process. Do not destroy it, begin its frames or report to it. */
TACTUS_API tactus_pacer* tactus_auto_pacer(void);

typedef enum tactus_mark TACTUS_ENUM_BASE {
  TACTUS_MARK_SIMULATION_BEGIN = 0, /* Right after tactus_auto_wait_frame. It numbers the frame. */
  TACTUS_MARK_SIMULATION_END,       /* Before the game thread waits for the render thread. */
  TACTUS_MARK_RENDER_BEGIN,         /* When the render thread takes the frame up. */
  TACTUS_MARK_PRESENT               /* Just before the present. */
} tactus_mark;

/* Optional, for an engine with a render thread: says which frame a thread is working on, by the
 * engine's own frame number. Without marks, frames are taken to be presented in order. */
TACTUS_API void tactus_auto_mark(tactus_mark mark, uint64_t frame_number);

typedef enum tactus_auto_state TACTUS_ENUM_BASE {
  TACTUS_AUTO_NOT_INITIALISED = 0,
  TACTUS_AUTO_VULKAN,          /* Tactus sees the program's presents, through Vulkan. */
  TACTUS_AUTO_OPENGL,          /* The same through OpenGL. */
  TACTUS_AUTO_NO_PRESENT_SEEN, /* Not one so far. */
  TACTUS_AUTO_NOT_PRESENTING,  /* None lately, as when the window is hidden. */
  TACTUS_AUTO_TOO_LATE,        /* `tactus run` had begun to pace the program, and goes on. */
  TACTUS_AUTO_NO_FOLDER,       /* There is nowhere to put the Vulkan layer's manifest. */
  TACTUS_AUTO_DISABLED,        /* By the player, with TACTUS_DISABLE. */
  TACTUS_AUTO_UNSUPPORTED      /* This build cannot see graphics calls. */
} tactus_auto_state;

typedef struct tactus_auto_status {
  tactus_auto_state state;
  uint32_t reserved_0;
  /* Where the times come from, or why there are none. All zero until a present is seen. */
  tactus_adapter_status adapter;
  uint64_t reserved[7];
} tactus_auto_status;

TACTUS_API tactus_auto_status tactus_auto_get_status(void);
/* A sentence for a log, which says what to change if anything. Never null. */
TACTUS_API const char* tactus_auto_state_message(tactus_auto_state state);

TACTUS_END_C

#endif
