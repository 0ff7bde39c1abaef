tactus_add_test(core_test SOURCES stats_test.cpp vsync_clock_test.cpp LINK tactus)

if(NOT WIN32)  # RapidCheck is not packaged there.
  find_package(rapidcheck REQUIRED)
  target_sources(core_test PRIVATE any_calls_test.cpp)
  target_link_libraries(core_test PRIVATE rapidcheck)
endif()

add_subdirectory(delta)
