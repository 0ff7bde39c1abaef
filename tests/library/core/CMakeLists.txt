tactus_add_test(core_test LINK tactus SOURCES
  stats_test.cpp
  display/kind_learner_test.cpp display/latch_learner_test.cpp display/refresh_limit_test.cpp
  display/vsync_clock_test.cpp
  plan/safety_net_test.cpp plan/slack_learner_test.cpp
  work/work_forecast_test.cpp)

if(NOT WIN32)  # RapidCheck is not packaged there.
  find_package(rapidcheck REQUIRED)
  target_sources(core_test PRIVATE any_calls_test.cpp)
  target_link_libraries(core_test PRIVATE rapidcheck)
endif()

add_subdirectory(delta)
