find_path(TACTUS_STB_INCLUDE_DIR stb_easy_font.h PATH_SUFFIXES stb)
if(NOT (TARGET tactus_vulkan_client AND TARGET tactus_report AND TACTUS_GLSLANG AND TACTUS_STB_INCLUDE_DIR))
  message(STATUS "tactus-wheel is not built: it needs the tools, SDL 2, Vulkan, glslang and stb")
  return()
endif()

tactus_add_library(tactus_wheel_scene SOURCES canvas.cpp picture.cpp simulation.cpp LINK tactus fmt::fmt)
target_include_directories(tactus_wheel_scene SYSTEM PRIVATE ${TACTUS_STB_INCLUDE_DIR})

tactus_add_library(tactus_wheel_app SOURCES app.cpp renderer.cpp
                   LINK tactus_wheel_scene tactus_vulkan_client tactus_report)
tactus_add_shader(tactus_wheel_app flat.vert kFlatVertexShader)
tactus_add_shader(tactus_wheel_app flat.frag kFlatFragmentShader)

tactus_add_command(tactus-wheel SOURCES main.cpp ../cli/output.cpp
                   LINK tactus_wheel_app tactus_capture)
tactus_install_command(tactus-wheel tactus-wheel)
