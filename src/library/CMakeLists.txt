# The embeddable library. Its four folders add their files to one set of objects.
add_library(tactus_objects OBJECT)
tactus_configure_target(tactus_objects)
target_compile_definitions(tactus_objects PRIVATE TACTUS_BUILDING)
foreach(folder core platform record api)
  add_subdirectory(${folder})
endforeach()

add_library(tactus STATIC $<TARGET_OBJECTS:tactus_objects>)
add_library(tactus_shared SHARED $<TARGET_OBJECTS:tactus_objects>)
add_library(tactus::tactus ALIAS tactus)
add_library(tactus::shared ALIAS tactus_shared)
set_target_properties(tactus_shared PROPERTIES
  EXPORT_NAME shared
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})
if(NOT WIN32)  # There the static library and the import library would share a name.
  set_target_properties(tactus_shared PROPERTIES OUTPUT_NAME tactus)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")  # Hidden visibility still exports the standard library's templates.
  target_link_options(tactus_shared PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
endif()
# A project that enables only C does not know that the static library needs the C++ runtime.
set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES cxx_runtime)
foreach(runtime IN LISTS cxx_runtime)
  target_link_libraries(tactus INTERFACE $<$<LINK_LANGUAGE:C>:${runtime}>)
endforeach()
foreach(library tactus tactus_shared)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE Threads::Threads)
endforeach()
