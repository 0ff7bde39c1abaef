tactus_add_test(delta_test
  SOURCES fixed_step_test.cpp smoother_test.cpp
  LINK tactus tactus_test_allocations)

if(NOT WIN32)  # RapidCheck is not packaged there.
  find_package(rapidcheck REQUIRED)
  target_sources(delta_test PRIVATE properties_test.cpp)
  target_link_libraries(delta_test PRIVATE rapidcheck)
endif()

if(TARGET tactus_smoothing)
  target_sources(delta_test PRIVATE against_plugin_test.cpp)
  target_link_libraries(delta_test PRIVATE tactus_smoothing tactus_test_support)
endif()
