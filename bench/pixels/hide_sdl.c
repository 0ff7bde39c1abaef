/* Debian's Godot polls a shared SDL for gamepads, which Tactus sees. The official builds link it
 * in. Preloaded ahead of Tactus, this hides those calls in the same way. */
int SDL_PollEvent(void* event) {
  (void)event;
  return 0;
}

void SDL_PumpEvents(void) {}
