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

find_library(TACTUS_VULKAN_LIBRARY vulkan)
if(TARGET tactus_vulkan AND TARGET PkgConfig::sdl2 AND TACTUS_VULKAN_LIBRARY)
  tactus_add_program(example_threaded_vulkan SOURCES threaded_vulkan.cpp
                     LINK tactus::vulkan PkgConfig::sdl2 ${TACTUS_VULKAN_LIBRARY})
endif()

find_package(SDL3 CONFIG QUIET)
if(TARGET tactus_auto AND TARGET SDL3::SDL3)
  tactus_add_program(example_sdl3_gpu SOURCES sdl3_gpu.c LINK tactus::auto SDL3::SDL3)
endif()

find_package(glfw3 CONFIG QUIET)
if(TARGET tactus_auto AND TARGET glfw AND TARGET OpenGL::GL)
  tactus_add_program(example_glfw_opengl SOURCES glfw_opengl.c LINK tactus::auto glfw OpenGL::GL)
endif()

if(WIN32 AND TARGET tactus_dxgi)
  add_subdirectory(direct3d)
endif()
