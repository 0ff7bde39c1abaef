add_subdirectory(virtual)
add_subdirectory(dxgi)

if(NOT (TARGET tactus_vulkan_client AND TARGET PkgConfig::wayland_client AND TARGET PkgConfig::xcb))
  return()
endif()
add_subdirectory(timing_layer)

tactus_add_test(adapters_test LEAKY
  SOURCES common_test.cpp opengl_test.cpp present_queue_test.cpp vulkan_display_test.cpp
          vulkan_gpu_test.cpp window_test.cpp
  LINK tactus_opengl tactus_plain_window tactus_vulkan_client tactus_test_support
       PkgConfig::wayland_client)
add_dependencies(adapters_test test_timing_layer)
set_target_properties(adapters_test PROPERTIES ENABLE_EXPORTS ON)  # For timing_layer_control.

if(TARGET tactus_probe)
  target_sources(adapters_test PRIVATE probe_test.cpp)
  target_link_libraries(adapters_test PRIVATE tactus_probe)
  add_dependencies(adapters_test tactus_cli)
endif()
