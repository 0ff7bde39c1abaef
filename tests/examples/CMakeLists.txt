# These join the adapters' test program, which has the display servers.
if(TARGET example_sdl_opengl AND TARGET adapters_test)
  target_sources(adapters_test PRIVATE examples_test.cpp)
  add_dependencies(adapters_test
    example_emulator example_plain_loop example_sdl_emulator example_sdl_opengl
    example_threaded_vulkan)
endif()
