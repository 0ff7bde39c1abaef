#pragma once

// The little of OpenGL that timer queries need. Its headers differ between systems and between
// OpenGL and OpenGL ES, so the adapter does without them.

#include <tactus/opengl.h>

#include <cstdint>

#ifdef _WIN32
#define TACTUS_GL_CALL __stdcall
#else
#define TACTUS_GL_CALL
#endif

namespace tactus::adapters::opengl {

inline constexpr unsigned kQueryResult = 0x8866;
inline constexpr unsigned kQueryResultAvailable = 0x8867;
inline constexpr unsigned kTimestamp = 0x8E28;
inline constexpr unsigned kQueryBuffer = 0x9192;
inline constexpr unsigned kQueryBufferBinding = 0x9193;

struct Functions {
  void(TACTUS_GL_CALL* flush)() = nullptr;
  void(TACTUS_GL_CALL* gen_queries)(int count, unsigned* queries) = nullptr;
  void(TACTUS_GL_CALL* delete_queries)(int count, const unsigned* queries) = nullptr;
  void(TACTUS_GL_CALL* query_counter)(unsigned query, unsigned target) = nullptr;
  void(TACTUS_GL_CALL* get_query_object)(unsigned query, unsigned name,
                                         std::uint64_t* value) = nullptr;
  void(TACTUS_GL_CALL* get_integer64)(unsigned name, std::int64_t* value) = nullptr;
  /// Null where there are no query buffers.
  void(TACTUS_GL_CALL* bind_buffer)(unsigned target, unsigned buffer) = nullptr;
  int timestamp_bits = 0;
};

/// Loads them for the current context, and raises no OpenGL error. It returns
/// TACTUS_ERROR_GRAPHICS_API without a context, and _NO_GPU_TIMESTAMPS without timer queries.
tactus_result load(tactus_opengl_loader loader, Functions& functions);

}  // namespace tactus::adapters::opengl
