#include <SDL.h>
#include <SDL_opengl.h>
#include <tactus/opengl.h>

#include <string_view>

#include "adapters/display_server.hpp"
#include "adapters/frames.hpp"
#include "tools/windows/sdl_window.hpp"

namespace tactus::test {
namespace {

#define GL(name, type) reinterpret_cast<type>(SDL_GL_GetProcAddress(#name))
#define GL_1(name) GL(name, decltype(&(name)))

struct OpenGlClient {
  OpenGlClient(int profile, int major, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    context = SDL_GL_CreateContext(window.get());
    if (context == nullptr) throw std::runtime_error(SDL_GetError());
    const tactus_window native = window.native();
    EXPECT_EQ(tactus_opengl_create(pacer.get(), SDL_GL_GetProcAddress, &native, &adapter),
              TACTUS_OK);
  }

  ~OpenGlClient() {
    tactus_opengl_destroy(adapter);
    SDL_GL_DeleteContext(context);
  }

  std::uint64_t present() const {
    const std::uint64_t frame = tactus_begin_frame(pacer.get(), tactus_now()).id;
    SDL_PumpEvents();
    tactus_opengl_begin_frame(adapter, frame);
    GL_1(glClear)(GL_COLOR_BUFFER_BIT);
    tactus_opengl_before_present(adapter, frame);
    SDL_GL_SwapWindow(window.get());
    GL_1(glFinish)();
    tactus_opengl_after_present(adapter);
    return frame;
  }

  void expect_gpu_spans() const {
    for (int i = 0; i < 40; ++i) {  // More than once round the adapter's queries.
      const tactus_frame_times times = times_of(pacer, present());
      const tactus_stage_times& gpu = times.stages[TACTUS_STAGE_GPU];
      ASSERT_GE(gpu.begin_ns, times.start_ns) << i;
      EXPECT_LE(gpu.end_ns, tactus_now());
      EXPECT_GE(times.present_begin_ns, times.start_ns);
    }
    EXPECT_EQ(GL_1(glGetError)(), static_cast<GLenum>(GL_NO_ERROR));
  }

  adapters::WatchedPacer pacer{TACTUS_MODE_OFF};
  adapters::SdlWindow window{"test", 64, 64, SDL_WINDOW_OPENGL};
  SDL_GLContext context = nullptr;
  tactus_opengl* adapter = nullptr;
};

TEST(OpenGl, TimesTheGpuInEveryKindOfContext) {
  const DisplayServer server(kXvfb);
  OpenGlClient(SDL_GL_CONTEXT_PROFILE_COMPATIBILITY, 2, 1).expect_gpu_spans();
  OpenGlClient(SDL_GL_CONTEXT_PROFILE_CORE, 3, 3).expect_gpu_spans();
  OpenGlClient(SDL_GL_CONTEXT_PROFILE_ES, 3, 0).expect_gpu_spans();
}

TEST(OpenGl, LeavesABoundQueryBufferAlone) {
  const DisplayServer server(kXvfb);
  const OpenGlClient client(SDL_GL_CONTEXT_PROFILE_CORE, 4, 4);
  GLuint buffer = 0;
  GL(glGenBuffers, PFNGLGENBUFFERSPROC)(1, &buffer);
  GL(glBindBuffer, PFNGLBINDBUFFERPROC)(GL_QUERY_BUFFER, buffer);
  client.expect_gpu_spans();
  GLint bound = 0;
  GL_1(glGetIntegerv)(GL_QUERY_BUFFER_BINDING, &bound);
  EXPECT_EQ(static_cast<GLuint>(bound), buffer);
}

TEST(OpenGl, CarriesOnWithoutTimerQueries) {
  const DisplayServer server(kXvfb);
  OpenGlClient client(SDL_GL_CONTEXT_PROFILE_CORE, 3, 3);
  tactus_opengl_abandon(client.adapter);
  const auto without_timers = [](const char* name) {
    return std::string_view(name) == "glQueryCounter" ? nullptr : SDL_GL_GetProcAddress(name);
  };
  ASSERT_EQ(tactus_opengl_create(client.pacer.get(), without_timers, nullptr, &client.adapter),
            TACTUS_OK);
  EXPECT_EQ(tactus_opengl_status(client.adapter).gpu_problem, TACTUS_ERROR_NO_GPU_TIMESTAMPS);
  const std::uint64_t frame = client.present();
  EXPECT_FALSE(has_gpu_span(client.pacer, frame));
  EXPECT_TRUE(known(times_of(client.pacer, frame).present_end_ns));
}

TEST(OpenGl, HasDisplayTimesOnWaylandAfterResizingAndSurvivesHiding) {
  const DisplayServer server(kMutter);
  const OpenGlClient client(SDL_GL_CONTEXT_PROFILE_CORE, 3, 3);
  const auto displays_a_frame = [&] {
    const std::uint64_t frame = client.present();
    client.present();
    client.present();
    return known(times_of(client.pacer, frame).display_ns);
  };
  EXPECT_TRUE(eventually(displays_a_frame));
  SDL_SetWindowSize(client.window.get(), 200, 100);
  EXPECT_TRUE(eventually(displays_a_frame));
  // Mesa blocks for ever in the next swap after this, with or without the adapter.
  SDL_HideWindow(client.window.get());
  for (int i = 0; i < 200; ++i) tactus_opengl_before_present(client.adapter, 0);
  EXPECT_EQ(tactus_opengl_status(client.adapter).source, TACTUS_SOURCE_WAYLAND);
}

TEST(OpenGl, MayBeDestroyedOrAbandonedAfterSdlHasQuit) {
  for (const Arguments& kind : {kMutter, kXvfb}) {
    const DisplayServer server(kind);
    for (const auto end : {tactus_opengl_destroy, tactus_opengl_abandon}) {
      std::optional<OpenGlClient> client(std::in_place, SDL_GL_CONTEXT_PROFILE_CORE, 3, 3);
      for (int i = 0; i < 3; ++i) client->present();
      tactus_opengl* adapter = std::exchange(client->adapter, nullptr);
      client.reset();
      ASSERT_EQ(SDL_WasInit(SDL_INIT_VIDEO), 0U);
      end(adapter);
    }
  }
}

}  // namespace
}  // namespace tactus::test
