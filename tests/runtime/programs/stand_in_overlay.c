/* An overlay that works as MangoHud 0.8 does. Its dlsym hands out the first glXSwapBuffers in the
 * process, which need not be its own. At exit it says how many swaps it saw. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

typedef void (*Swap)(void* display, unsigned long drawable);

static int swaps;

static void* plain_dlsym(void* library, const char* name) {
  const union {
    void* object;
    void* (*function)(void*, const char*);
  } plain = {dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34")};
  return plain.function(library, name);
}

void glXSwapBuffers(void* display, unsigned long drawable) {
  const union {
    void* object;
    Swap function;
  } real = {plain_dlsym(dlopen("libGL.so.1", RTLD_NOW), "glXSwapBuffers")};
  ++swaps;
  real.function(display, drawable);
}

void* dlsym(void* handle, const char* name) {
  return plain_dlsym(strcmp(name, "glXSwapBuffers") == 0 ? RTLD_DEFAULT : handle, name);
}

__attribute__((destructor)) static void report(void) {
  if (swaps > 0) printf("the overlay saw %d swaps\n", swaps);
}
