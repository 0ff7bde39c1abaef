# What the verbs of the tactus command need. Each folder that serves a verb adds itself.
add_library(tactus_verb_deps INTERFACE)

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

if(TACTUS_BUILD_ADAPTERS OR TACTUS_BUILD_TESTS)
  add_subdirectory(model)
endif()
if(TACTUS_BUILD_ADAPTERS)
  add_subdirectory(feedback)
endif()
if(TACTUS_BUILD_TOOLS)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(nlohmann_json REQUIRED)
  foreach(folder text capture analysis report sim whatif probe demo launch cli)
    add_subdirectory(${folder})
  endforeach()
endif()
if(TACTUS_BUILD_LAYER)
  add_subdirectory(layer)
endif()
if(TACTUS_BUILD_WHEEL)
  add_subdirectory(wheel)
endif()
if(TACTUS_BUILD_PATCH)
  add_subdirectory(patch)
endif()
