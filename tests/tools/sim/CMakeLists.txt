find_package(rapidcheck REQUIRED)
tactus_add_test(sim_tests
  SOURCES command_test.cpp pipeline_test.cpp scenario_test.cpp talk_test.cpp workload_test.cpp
  LINK tactus_scenario tactus_test_support rapidcheck)
add_dependencies(sim_tests tactus_cli)
