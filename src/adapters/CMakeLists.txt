# tactus_add_adapter(NAME SOURCES file... [LINK adapter...]): the
# library tactus::NAME, which pkg-config calls tactus-NAME.
function(tactus_add_adapter name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  list(TRANSFORM ARG_LINK PREPEND tactus_ OUTPUT_VARIABLE targets)
  tactus_add_library(tactus_${name} SOURCES ${ARG_SOURCES}
                     LINK ${targets} tactus Threads::Threads ${CMAKE_DL_LIBS})
  add_library(tactus::${name} ALIAS tactus_${name})
  set_target_properties(tactus_${name} PROPERTIES EXPORT_NAME ${name})
  if(TACTUS_INSTALL)
    install(TARGETS tactus_${name} EXPORT tactus)
    list(TRANSFORM ARG_LINK PREPEND tactus- OUTPUT_VARIABLE requires)
    list(JOIN requires " " requires)
    configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/adapter.pc.in tactus-${name}.pc @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus-${name}.pc
            DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  endif()
endfunction()

tactus_add_adapter(reporter SOURCES common/reporter.cpp)

add_subdirectory(virtual)
add_subdirectory(dxgi)

# These two load their libraries at run time, so they need only headers.
set(window_systems)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  find_path(TACTUS_WAYLAND_INCLUDE_DIR wayland-client.h PATH_SUFFIXES wayland)
  find_path(TACTUS_X11_INCLUDE_DIR xcb/present.h)
  foreach(system wayland x11)
    string(TOUPPER ${system} SYSTEM)
    if(TACTUS_${SYSTEM}_INCLUDE_DIR)
      tactus_add_adapter(${system} SOURCES ${system}/${system}.cpp LINK reporter)
      target_include_directories(tactus_${system} SYSTEM PRIVATE ${TACTUS_${SYSTEM}_INCLUDE_DIR})
      list(APPEND window_systems ${system})
    else()
      message(STATUS "No ${system} headers: tactus::${system} is not built")
    endif()
  endforeach()
endif()

tactus_add_adapter(window SOURCES common/window_feedback.cpp LINK ${window_systems} reporter)
target_compile_definitions(tactus_window PRIVATE
  TACTUS_HAS_WAYLAND=$<TARGET_EXISTS:tactus_wayland> TACTUS_HAS_X11=$<TARGET_EXISTS:tactus_x11>)

tactus_add_adapter(opengl SOURCES opengl/functions.cpp opengl/opengl.cpp LINK window)

find_path(TACTUS_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include
          DOC "Holds vulkan/vulkan_core.h, 1.3 or later; newer headers enable more extensions")
if(TACTUS_VULKAN_INCLUDE_DIR)
  add_library(tactus_vulkan_headers INTERFACE)
  target_include_directories(tactus_vulkan_headers SYSTEM INTERFACE ${TACTUS_VULKAN_INCLUDE_DIR})
  tactus_add_adapter(vulkan LINK window SOURCES
    vulkan/device_request.cpp
    vulkan/display_timing.cpp
    vulkan/gpu_timer.cpp
    vulkan/present_timing.cpp
    vulkan/present_wait.cpp
    vulkan/stopwatches.cpp
    vulkan/swapchain.cpp
    vulkan/vulkan.cpp)
  target_link_libraries(tactus_vulkan PUBLIC $<BUILD_INTERFACE:tactus_vulkan_headers>)
else()
  message(STATUS "No Vulkan headers: tactus::vulkan is not built")
endif()
