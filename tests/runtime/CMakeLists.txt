if(NOT TARGET tactus_layer)
  return()
endif()

tactus_add_test(layer_test
  SOURCES chain_test.cpp frame_generation_test.cpp
          frame_tracker_test.cpp gate_test.cpp hidden_vsync_test.cpp
          input_finder_test.cpp render_ahead_guard_test.cpp session_test.cpp summary_test.cpp
  LINK tactus_layer_session tactus_test_support tactus_vulkan)

if(NOT TARGET tactus_cli OR NOT TARGET test_timing_layer)
  return()
endif()

# Programs that are not sanitized can load a sanitized layer only with the runtime preloaded.
# ThreadSanitizer's cannot be, so its build runs the layer only in programs of our own.
set(sanitizer_runtime "")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    message(STATUS "The sanitized layer is run inside programs only with GCC, whose runtime is shared")
    return()
  endif()
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libasan.so
                  OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

# Programs that know nothing of the layer. The benchmarks run them too.
tactus_add_program(layer_engine SOURCES programs/engine.cpp programs/engine_hooks.cpp
                   LINK tactus_vulkan_client)
target_include_directories(layer_engine PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(layer_engine PRIVATE -O0)
foreach(name translator vulkan_game)
  tactus_add_program(layer_${name} SOURCES programs/${name}.cpp
                     LINK tactus_vulkan_client PkgConfig::wayland_client)
  target_include_directories(layer_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(layer_${name} PRIVATE -O0)
  set_target_properties(layer_${name} PROPERTIES ENABLE_EXPORTS ON)  # For timing_layer_control.
endforeach()
add_library(layer_stand_in_toolkit SHARED programs/stand_in_toolkit.c)
add_library(layer_plug_in MODULE programs/stand_in_toolkit.c)
target_compile_definitions(layer_plug_in PRIVATE PLUG_IN)
target_link_libraries(layer_plug_in PRIVATE layer_stand_in_toolkit)
add_library(layer_ordered_dependency SHARED programs/ordered_libraries.c)
add_library(layer_ordered_plug_in MODULE programs/ordered_libraries.c)
target_compile_definitions(layer_ordered_plug_in PRIVATE PLUG_IN)
target_link_libraries(layer_ordered_plug_in PRIVATE layer_ordered_dependency)
add_library(layer_stand_in_overlay MODULE programs/stand_in_overlay.c)
target_compile_options(layer_stand_in_overlay PRIVATE -fno-sanitize=all)  # Its dlsym runs very early.
set_target_properties(layer_stand_in_overlay PROPERTIES OUTPUT_NAME MangoHud_stand_in)
tactus_add_program(layer_sdl_game SOURCES programs/sdl_game.c LINK PkgConfig::sdl2)
add_library(layer_stand_in_gl SHARED programs/stand_in_gl.c)
set_target_properties(layer_stand_in_gl PROPERTIES
  OUTPUT_NAME GL SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
tactus_add_program(layer_plain_game SOURCES programs/plain_game.c
                   LINK layer_stand_in_gl Threads::Threads ${CMAKE_DL_LIBS})

# Programs that call Tactus themselves. Its library comes last, where it could hide no function.
tactus_add_program(layer_auto_game SOURCES programs/auto_game.c
                   LINK layer_stand_in_gl ${CMAKE_DL_LIBS} tactus::auto)
tactus_add_program(layer_auto_engine SOURCES programs/auto_engine.cpp
                   LINK tactus_vulkan_client tactus::auto)
target_compile_options(layer_auto_engine PRIVATE -O0)

tactus_add_test(layer_run_test SOURCES auto_test.cpp games_test.cpp launch_test.cpp
                live_figures_test.cpp live_test.cpp opengl_test.cpp profiles_test.cpp
                translator_test.cpp vulkan_test.cpp
                LINK tactus_layer_session tactus_live tactus_test_support)
target_compile_definitions(layer_run_test PRIVATE TACTUS_SANITIZER_RUNTIME="${sanitizer_runtime}"
  TACTUS_ORDERED_PLUG_IN="$<TARGET_FILE:layer_ordered_plug_in>"
  TACTUS_OVERLAY="$<TARGET_FILE:layer_stand_in_overlay>" TACTUS_PLUG_IN="$<TARGET_FILE:layer_plug_in>")
target_link_libraries(layer_run_test PRIVATE tactus_vulkan_headers)
add_dependencies(layer_run_test
  tactus_cli tactus_layer layer_auto_engine layer_auto_game layer_engine layer_plain_game layer_plug_in layer_sdl_game
  layer_ordered_plug_in layer_stand_in_overlay layer_translator layer_vulkan_game test_timing_layer)
