if(TARGET tactus_virtual_display)
  tactus_add_program(example_plain_loop SOURCES plain_loop.c LINK tactus::virtual_display)
  tactus_add_program(example_emulator SOURCES emulator.cpp LINK tactus::virtual_display)
endif()

find_package(OpenGL QUIET)
if(TARGET tactus_opengl AND TARGET PkgConfig::sdl2 AND TARGET OpenGL::GL)
  tactus_add_program(example_sdl_opengl SOURCES sdl_opengl.c
                     LINK tactus::opengl PkgConfig::sdl2 OpenGL::GL)
endif()

if(TARGET tactus_vulkan_client)
  tactus_add_program(example_threaded_vulkan SOURCES threaded_vulkan.cpp LINK tactus_vulkan_client)
endif()
