add_subdirectory(drive)

tactus_add_library(tactus_sim
  SOURCES choice.cpp deltas.cpp pipeline.cpp simulate.cpp workload.cpp
  LINK tactus_drive fmt::fmt)

# scenario/ joins the model to files and reports, which the model itself knows nothing of.
# The shipped scenarios are built in, so that any copy of the program has them.
file(GLOB scenarios CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios})
set(entries "")
foreach(scenario IN LISTS scenarios)
  cmake_path(GET scenario STEM name)
  file(READ ${scenario} text)
  string(APPEND entries "{\"${name}\", R\"toml(${text})toml\"},\n")
endforeach()
file(CONFIGURE OUTPUT shipped_scenarios.inc CONTENT "@entries@" @ONLY)

find_package(tomlplusplus REQUIRED)
tactus_add_library(tactus_scenario
  SOURCES scenario/comparison.cpp scenario/load.cpp scenario/scenario.cpp scenario/table.cpp
  LINK tactus_sim tactus_capture tactus_report)
target_link_libraries(tactus_scenario PRIVATE tomlplusplus::tomlplusplus)
target_include_directories(tactus_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

target_link_libraries(tactus_verb_deps INTERFACE tactus_scenario)
target_sources(tactus_verb_deps INTERFACE ${PROJECT_SOURCE_DIR}/src/tools/cli/scenario_flags.cpp)
