/* A library that looks functions up in its constructor and, with -DPLUG_IN, one that needs it. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

#ifdef PLUG_IN
extern int dependency_is_ready;

__attribute__((constructor)) static void construct(void) {
  puts(dependency_is_ready ? "constructed in order" : "constructed too early");
}
#else
int dependency_is_ready;

__attribute__((constructor)) static void construct(void) {
  dependency_is_ready = dlsym(dlopen(NULL, RTLD_NOW), "eglGetProcAddress") == NULL;
}
#endif
