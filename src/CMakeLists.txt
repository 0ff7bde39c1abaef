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
  foreach(folder capture analysis report sim whatif demo launch cli)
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
