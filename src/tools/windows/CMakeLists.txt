# Small presenting clients, shared by the tools, the examples, the tests and the benchmarks.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND TARGET tactus_wayland)
  pkg_check_modules(wayland_client QUIET IMPORTED_TARGET GLOBAL wayland-client)
  pkg_get_variable(wayland_protocols wayland-protocols pkgdatadir)
  find_program(TACTUS_WAYLAND_SCANNER wayland-scanner)
endif()
if(PKG_CONFIG_FOUND AND TARGET tactus_x11)
  pkg_check_modules(xcb QUIET IMPORTED_TARGET GLOBAL xcb xcb-present xcb-randr)
endif()

if(UNIX)
  tactus_add_library(tactus_plain_window SOURCES plain_loop.cpp plain_window.cpp LINK tactus_window)
  set(has_wayland false)
  set(has_x11 false)
  if(wayland_client_FOUND AND wayland_protocols AND TACTUS_WAYLAND_SCANNER)
    set(has_wayland true)
    # At configure time, so that the linter finds them without a build.
    pkg_get_variable(wayland_data wayland-client pkgdatadir)
    set(protocols ${wayland_data}/wayland.xml ${wayland_protocols}/stable/xdg-shell/xdg-shell.xml)
    set(names wayland-protocol xdg-shell)
    foreach(xml name IN ZIP_LISTS protocols names)
      set(out ${CMAKE_CURRENT_BINARY_DIR}/protocols/${name})
      if(${xml} IS_NEWER_THAN ${out}.c)
        file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/protocols)
        execute_process(COMMAND ${TACTUS_WAYLAND_SCANNER} --include-core-only client-header ${xml} ${out}.h)
        execute_process(COMMAND ${TACTUS_WAYLAND_SCANNER} private-code ${xml} ${out}.c)
      endif()
      target_sources(tactus_plain_window PRIVATE ${out}.c)
    endforeach()
    target_sources(tactus_plain_window PRIVATE wayland_window.cpp)
    target_include_directories(tactus_plain_window SYSTEM PRIVATE
      ${CMAKE_CURRENT_BINARY_DIR}/protocols ${wayland_client_INCLUDE_DIRS})
  endif()
  if(xcb_FOUND)
    set(has_x11 true)
    target_sources(tactus_plain_window PRIVATE x11_window.cpp)
    target_link_libraries(tactus_plain_window PUBLIC PkgConfig::xcb)
  endif()
  target_compile_definitions(tactus_plain_window PRIVATE
    TACTUS_HAS_WAYLAND_WINDOW=${has_wayland} TACTUS_HAS_X11_WINDOW=${has_x11})
  set_target_properties(tactus_plain_window PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

find_library(TACTUS_VULKAN_LOADER NAMES vulkan vulkan-1 HINTS ENV VULKAN_SDK PATH_SUFFIXES lib)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(sdl2 QUIET IMPORTED_TARGET GLOBAL sdl2>=2.0.22)
endif()
if(TARGET tactus_vulkan AND TACTUS_VULKAN_LOADER AND sdl2_FOUND)
  tactus_add_library(tactus_vulkan_client
    SOURCES sdl_window.cpp vulkan_device.cpp vulkan_swapchain.cpp
    LINK tactus_vulkan PkgConfig::sdl2 ${TACTUS_VULKAN_LOADER})
  # Xlib's macros, which SDL_syswm.h brings in, must not reach the other files.
  set_source_files_properties(sdl_window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set_target_properties(tactus_vulkan_client PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

find_program(TACTUS_GLSLANG NAMES glslangValidator glslang HINTS ENV VULKAN_SDK PATH_SUFFIXES bin)

# tactus_add_shader(TARGET FILE ARRAY): "FILE.h" then defines the SPIR-V as the array ARRAY.
function(tactus_add_shader target file array)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/${file}.h)
  add_custom_command(OUTPUT ${header} DEPENDS ${file} VERBATIM
    COMMAND ${TACTUS_GLSLANG} --quiet -V --vn ${array} -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/${file})
  add_custom_target(${target}_${array} DEPENDS ${header})
  add_dependencies(${target} ${target}_${array})
  add_dependencies(tactus_generated ${target}_${array})
  target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
