#include <tactus/auto.h>

const char* tactus_auto_state_message(tactus_auto_state state) {
  switch (state) {
    case TACTUS_AUTO_NOT_INITIALISED:
      return "tactus_auto_init has not been called";
    case TACTUS_AUTO_VULKAN:
      return "Tactus sees the frames through Vulkan";
    case TACTUS_AUTO_OPENGL:
      return "Tactus sees the frames through OpenGL";
    case TACTUS_AUTO_NO_PRESENT_SEEN:
      return "no present has been seen; draw with Vulkan or OpenGL, and call tactus_auto_init "
             "before the window and the device are made";
    case TACTUS_AUTO_NOT_PRESENTING:
      return "the program has stopped presenting for now";
    case TACTUS_AUTO_TOO_LATE:
      return "`tactus run` paces the program from outside; call tactus_auto_init before the window "
             "and the device are made";
    case TACTUS_AUTO_NO_FOLDER:
      return "Vulkan cannot be seen, as there is no folder to write in; set XDG_RUNTIME_DIR or "
             "HOME";
    case TACTUS_AUTO_DISABLED:
      return "TACTUS_DISABLE is set";
    case TACTUS_AUTO_UNSUPPORTED:
      return "this build of Tactus cannot see graphics calls; that needs Linux, and the Vulkan, "
             "OpenGL, Wayland and X11 headers";
  }
  return "unknown state";
}
