if(NOT TARGET tactus_report)
  return()
endif()
tactus_add_program(bench_present_client SOURCES present_client.cpp
                   LINK tactus_plain_window tactus_report)
if(TARGET tactus_vulkan_client AND TACTUS_GLSLANG)
  tactus_add_program(bench_gpu_bound SOURCES gpu_bound.cpp LINK tactus_vulkan_client tactus_report)
  tactus_add_shader(bench_gpu_bound load.comp kLoadShader)
  tactus_add_program(bench_gpu_timing SOURCES gpu_timing.cpp LINK tactus_vulkan_client)
  target_include_directories(bench_gpu_timing SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(bench_gpu_timing bench_gpu_bound)  # For its shader.
endif()
