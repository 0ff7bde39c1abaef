/* Stands in for GLFW, and for a plug-in that alone links to it. */
#define EXPORTED __attribute__((visibility("default")))

#ifdef PLUG_IN
void glfwPollEvents(void);
int stand_in_polls(void);

EXPORTED int read_input(void) {
  glfwPollEvents();
  return stand_in_polls();
}
#else
static int polls;

EXPORTED void glfwPollEvents(void) {
  ++polls;
}

EXPORTED int stand_in_polls(void) {
  return polls;
}
#endif
