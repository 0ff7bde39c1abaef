/* GPU spans from OpenGL's timer queries, and display times from the window system. CMake target
 * tactus::opengl.
 *
 * An adapter belongs to one context, which must be current in every call but the status and
 * tactus_opengl_abandon. It never waits for the GPU, and leaves the context's state as it was. */
#ifndef TACTUS_OPENGL_H
#define TACTUS_OPENGL_H

#include <tactus/window.h>

TACTUS_BEGIN_C

typedef struct tactus_opengl tactus_opengl;

/* Such as SDL_GL_GetProcAddress. It must find core functions too. */
typedef void* (*tactus_opengl_loader)(const char* name);

/* The window may be null. It succeeds without timer queries or display times; the status says what
 * is missing. On failure *adapter is null: TACTUS_ERROR_GRAPHICS_API if no context is current. */
TACTUS_API tactus_result tactus_opengl_create(tactus_pacer* pacer, tactus_opengl_loader loader,
                                              const tactus_window* window, tactus_opengl** adapter);
/* With its context current, or none at all, as after SDL_Quit. It calls the loader again. */
TACTUS_API void tactus_opengl_destroy(tactus_opengl* adapter);
/* Destroys the adapter with no OpenGL call, for when another context is current. */
TACTUS_API void tactus_opengl_abandon(tactus_opengl* adapter);

/* Before the frame's first OpenGL command. Without it, the GPU's work counts from the swap. */
TACTUS_API void tactus_opengl_begin_frame(tactus_opengl* adapter, uint64_t frame_id);
/* Around the buffer swap, which they report as the present call. The first sleeps if the image
 * would be shown early. */
TACTUS_API void tactus_opengl_before_present(tactus_opengl* adapter, uint64_t frame_id);
TACTUS_API void tactus_opengl_after_present(tactus_opengl* adapter);

TACTUS_API tactus_adapter_status tactus_opengl_status(const tactus_opengl* adapter);

TACTUS_END_C

#endif
