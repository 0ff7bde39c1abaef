#version 450

layout(local_size_x = 64) in;
layout(binding = 0) buffer Output { uint found; };

// Arithmetic that the compiler cannot remove, and next to no memory traffic.
void main() {
  uint state = gl_GlobalInvocationID.x + gl_GlobalInvocationID.y + 1;
  for (int i = 0; i < 1000; ++i) state = (state ^ (state >> 7)) * 747796405u + 1;
  if (state == 0) found = 1;
}
