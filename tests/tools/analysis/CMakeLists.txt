find_package(nlohmann_json REQUIRED)
tactus_add_test(analysis_test
  SOURCES findings_test.cpp hitches_test.cpp metrics_test.cpp real_captures_test.cpp
          statistics_test.cpp
  LINK tactus_analysis tactus_capture tactus_sim tactus_test_support nlohmann_json::nlohmann_json)
