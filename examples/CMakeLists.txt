if(TARGET tactus_virtual_display)
  tactus_add_program(example_plain_loop SOURCES plain_loop.c LINK tactus::virtual_display)
  tactus_add_program(example_emulator SOURCES emulator.cpp LINK tactus::virtual_display)
endif()

find_package(OpenGL QUIET)
if(TARGET tactus_opengl AND TARGET PkgConfig::sdl2 AND TARGET OpenGL::GL)
  foreach(name sdl_emulator sdl_opengl)
    tactus_add_program(example_${name} SOURCES ${name}.c LINK tactus::opengl PkgConfig::sdl2 OpenGL::GL)
  endforeach()
endif()

if(TARGET tactus_vulkan_client)
  tactus_add_program(example_threaded_vulkan SOURCES threaded_vulkan.cpp LINK tactus_vulkan_client)
endif()

if(WIN32 AND TARGET tactus_dxgi)
  add_subdirectory(direct3d)
endif()
