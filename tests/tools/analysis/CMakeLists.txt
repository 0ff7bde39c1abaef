find_package(nlohmann_json REQUIRED)
tactus_add_test(analysis_test
  SOURCES cases_test.cpp findings_test.cpp hitches_test.cpp known_causes_test.cpp
          made_up_capture.cpp made_up_game.cpp metrics_test.cpp real_captures_test.cpp
          statistics_test.cpp
  LINK tactus_analysis tactus_capture tactus_sim tactus_whatif tactus_test_support
       nlohmann_json::nlohmann_json)
