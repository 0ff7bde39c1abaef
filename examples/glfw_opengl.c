/* GLFW and OpenGL, paced in two calls. Link tactus::auto. Usage: example_glfw_opengl [FRAMES] */
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus/auto.h>

int main(int argc, char** argv) {
  const uint64_t frames = argc > 1 ? strtoull(argv[1], NULL, 10) : UINT64_MAX;
  tactus_auto_init(NULL); /* Before the window and its context. */

  GLFWwindow* window = glfwInit() ? glfwCreateWindow(640, 360, "Tactus", NULL, NULL) : NULL;
  if (window == NULL) {
    fputs("There is no window with OpenGL.\n", stderr);
    return 1;
  }
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);

  int64_t time_ns = 0;
  for (uint64_t i = 0; i < frames && !glfwWindowShouldClose(window); ++i) {
    const tactus_frame frame = tactus_auto_wait_frame(); /* Before reading input. */
    glfwPollEvents();
    time_ns += frame.delta_ns;
    glClearColor(0.1F, (float)(time_ns % 4000000000) / 4e9F, 0.5F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glfwSwapBuffers(window);
  }

  const tactus_auto_status status = tactus_auto_get_status();
  printf("%s. Display times: %s\n", tactus_auto_state_message(status.state),
         tactus_source_name(status.adapter.source));
  glfwTerminate();
  return 0;
}
