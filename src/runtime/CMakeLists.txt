if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT TARGET tactus_vulkan)
  message(STATUS "The layer needs Linux and the Vulkan adapter: it is not built")
  return()
endif()
set(missing_header STATUS)
if(PROJECT_IS_TOP_LEVEL)
  set(missing_header WARNING)
endif()
foreach(header X11/Xlib.h xcb/xcb.h GL/glx.h EGL/egl.h wayland-egl-backend.h)
  string(MAKE_C_IDENTIFIER TACTUS_FOLDER_OF_${header} folder)
  find_path(${folder} ${header} PATH_SUFFIXES wayland)
  mark_as_advanced(${folder})
  if(NOT ${folder})
    message(${missing_header} "No ${header}, so the layer is not built: see scripts/packages/layer.txt")
    return()
  endif()
  list(APPEND header_folders ${${folder}})
endforeach()

option(TACTUS_LAYER_I386 "Also build the layer and the preload for 32-bit games" OFF)
if(NOT TACTUS_LAYER_ROOT)  # The 32-bit build is given the tree of the 64-bit one.
  set(TACTUS_LAYER_ROOT ${PROJECT_BINARY_DIR})
endif()

# The build tree is laid out as an installed one, and all paths are relative, so either can move.
# Each folder is named as the dynamic linker names the platform.
math(EXPR bits "8 * ${CMAKE_SIZEOF_VOID_P}")
set(platform ${CMAKE_SYSTEM_PROCESSOR})
if(bits EQUAL 32 AND platform MATCHES "x86_64|i.86")
  set(platform i686)
endif()
set(libraries lib/tactus)
set(manifests share/vulkan/implicit_layer.d)
set(manifest_to_library ../../../${libraries}/${platform})
configure_file(vulkan/manifest.json.in ${TACTUS_LAYER_ROOT}/${manifests}/tactus.${platform}.json @ONLY)

tactus_add_library(tactus_layer_session LINK tactus_reporter SOURCES
  frame_generation.cpp frame_tracker.cpp hidden_vsync.cpp input_finder.cpp
  journal.cpp last_thread.cpp log.cpp pauses.cpp render_ahead_guard.cpp session.cpp
  session_program.cpp session_settings.cpp settings.cpp summary.cpp verdict.cpp
  live/controls.cpp live/hud.cpp live/listener.cpp live/recent_frames.cpp live/session_live.cpp
  translators/gate.cpp translators/session_gate.cpp translators/translator.cpp)

# What stands between a program and its graphics, input and sleep calls.
add_library(tactus_layer_hooks OBJECT
  hooks/input.cpp hooks/interpose.cpp hooks/loaded_files.cpp
  opengl/egl.cpp opengl/glx.cpp opengl/swap.cpp
  vulkan/entry.cpp vulkan/frame_signals.cpp vulkan/frames.cpp vulkan/offers.cpp
  vulkan/reflex_sleeps.cpp vulkan/reflex_timings.cpp vulkan/surfaces.cpp vulkan/vendor_check.cpp
  vulkan/vendor_hooks.cpp vulkan/waits.cpp)
tactus_configure_target(tactus_layer_hooks)
target_include_directories(tactus_layer_hooks SYSTEM PRIVATE ${header_folders})
target_link_libraries(tactus_layer_hooks PUBLIC tactus_layer_session tactus_opengl tactus_vulkan)
target_compile_options(tactus_layer_hooks PRIVATE -fno-strict-aliasing)  # For editing pNext chains.

# A library that holds the session and the hooks. It goes into other people's programs: it brings its
# own C++ runtime, shows only the symbols in `exports`, and stays loaded, since its threads outlive a
# Vulkan instance.
function(tactus_link_runtime target exports)
  tactus_configure_target(${target})
  target_link_libraries(${target} PRIVATE tactus_layer_hooks)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${exports})
  target_link_options(${target} PRIVATE
    -Wl,--version-script=${exports},--gc-sections,-Bsymbolic,-z,nodelete)
  if(NOT TACTUS_SANITIZED)  # A sanitizer replaces parts of the shared runtime.
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,defs)
  endif()
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports})
endfunction()

# For `tactus run`: both the Vulkan layer and the preload, so that a process has one session.
add_library(tactus_layer MODULE preload/dlsym.cpp preload/sleeps.cpp)
tactus_link_runtime(tactus_layer preload/exports.map)
target_link_options(tactus_layer PRIVATE -Wl,-soname,libtactus_runtime.so)
set_target_properties(tactus_layer PROPERTIES OUTPUT_NAME tactus_runtime
  LIBRARY_OUTPUT_DIRECTORY ${TACTUS_LAYER_ROOT}/${libraries}/${platform})

# For programs that link it: the same, with the whole C API.
add_library(tactus_auto SHARED $<TARGET_OBJECTS:tactus_objects> auto/api.cpp auto/imports.cpp
  auto/messages.cpp auto/redirect.cpp auto/sleeps.cpp auto/vulkan_loader.cpp)
tactus_link_runtime(tactus_auto auto/exports.map)
set_target_properties(tactus_auto PROPERTIES SOVERSION ${PROJECT_VERSION_MAJOR})
target_compile_definitions(tactus_auto PRIVATE TACTUS_AUTO_SONAME="$<TARGET_SONAME_FILE_NAME:tactus_auto>")

# A dlsym of ours needs its tail call in every kind of build. These may run before a sanitizer is ready.
set_source_files_properties(auto/redirect.cpp hooks/interpose.cpp preload/dlsym.cpp preload/sleeps.cpp
  PROPERTIES COMPILE_OPTIONS "-O2;-foptimize-sibling-calls;-fno-sanitize=all")

if(TACTUS_LAYER_I386 AND platform STREQUAL "x86_64")
  include(ExternalProject)
  set(parts TOOLS WHEEL PATCH EXAMPLES BENCH TESTS)
  list(TRANSFORM parts REPLACE ".+" "-DTACTUS_BUILD_\\0=OFF")
  ExternalProject_Add(tactus_layer_i386
    SOURCE_DIR ${PROJECT_SOURCE_DIR}
    BINARY_DIR ${PROJECT_BINARY_DIR}/i386
    # SSE gives the same arithmetic as the 64-bit build.
    CMAKE_ARGS ${parts} -DTACTUS_INSTALL=OFF -DTACTUS_LAYER_ROOT=${TACTUS_LAYER_ROOT}
      -DCMAKE_C_FLAGS=-m32 "-DCMAKE_CXX_FLAGS=-m32 -msse2 -mfpmath=sse -D_FILE_OFFSET_BITS=64"
      -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS_RELEASE=-O2
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
      -DTACTUS_WARNINGS_AS_ERRORS=${TACTUS_WARNINGS_AS_ERRORS}
      -DTACTUS_VULKAN_INCLUDE_DIR=${TACTUS_VULKAN_INCLUDE_DIR}
    BUILD_COMMAND ${CMAKE_COMMAND} --build . --target tactus_layer
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
endif()

# The dynamic linker's other names for the two platforms of a PC.
set(aliases_of_x86_64 haswell xeon_phi)
set(aliases_of_i686 i586 i386)
file(MAKE_DIRECTORY ${TACTUS_LAYER_ROOT}/${libraries}/${platform})
foreach(alias IN LISTS aliases_of_${platform})
  file(CREATE_LINK ${platform} ${TACTUS_LAYER_ROOT}/${libraries}/${alias} SYMBOLIC)
endforeach()

if(TACTUS_INSTALL)
  install(DIRECTORY ${TACTUS_LAYER_ROOT}/${libraries}/ DESTINATION ${libraries})
  install(DIRECTORY ${TACTUS_LAYER_ROOT}/${manifests}/ DESTINATION ${manifests})
endif()
