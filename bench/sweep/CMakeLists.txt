if(NOT TARGET example_threaded_vulkan OR NOT TARGET example_sdl_opengl OR NOT TARGET tactus_x11
   OR NOT TARGET tactus_wayland)
  return()
endif()

# Every function in the public headers, but for Windows's and those that two_calls.cpp times.
file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/tactus/*.h)
list(FILTER headers EXCLUDE REGEX "/(auto|dxgi)\\.h$")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(calls)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nTACTUS_API[^(]*[ \n*]tactus_[a-z0-9_]+" declared "${text}")
  list(TRANSFORM declared REPLACE ".*[ \n*]" "")
  list(APPEND calls ${declared})
endforeach()
list(TRANSFORM calls REPLACE ".+" "TACTUS_TIME_CALL(\\0)\n" OUTPUT_VARIABLE lines)
list(JOIN lines "" lines)
file(CONFIGURE OUTPUT public_calls.inc CONTENT "${lines}")

# A program that links this has its calls timed.
add_library(tactus_timed_calls OBJECT timed_calls.cpp)
tactus_configure_target(tactus_timed_calls)
target_include_directories(tactus_timed_calls PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(tactus_timed_calls PUBLIC tactus_vulkan tactus_opengl tactus_virtual_display)
list(TRANSFORM calls PREPEND LINKER:--wrap=)
target_link_options(tactus_timed_calls INTERFACE ${calls})

find_package(OpenGL REQUIRED)
tactus_add_program(bench_timed_library SOURCES library.cpp LINK tactus_timed_calls)
tactus_add_program(bench_timed_rare_calls SOURCES rare_calls.cpp
                   LINK tactus_timed_calls tactus_plain_window tactus_vulkan_client)
foreach(example plain_loop sdl_opengl threaded_vulkan)
  get_target_property(sources example_${example} SOURCES)
  get_target_property(libraries example_${example} LINK_LIBRARIES)
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/examples/)
  tactus_add_program(bench_timed_${example} SOURCES ${sources} LINK tactus_timed_calls ${libraries})
  set_target_properties(bench_timed_${example} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

if(TARGET tactus_auto)
  tactus_add_program(bench_two_calls SOURCES two_calls.cpp LINK tactus::auto PkgConfig::sdl2)
  target_compile_options(bench_two_calls PRIVATE -O1)
endif()
