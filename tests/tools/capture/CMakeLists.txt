find_package(fmt REQUIRED)
find_package(LibArchive REQUIRED)
find_package(rapidcheck REQUIRED)

tactus_add_test(capture_test
  SOURCES
    android_test.cpp capframex_test.cpp damage_test.cpp engine_log_test.cpp generation_test.cpp
    input_test.cpp presentmon_test.cpp telemetry_test.cpp
    real_captures_test.cpp recorder_round_trip_test.cpp saved_forms_test.cpp selection_test.cpp
  LINK tactus tactus_capture tactus_test_support fmt::fmt LibArchive::LibArchive rapidcheck)
if(UNIX)
  target_sources(capture_test PRIVATE real_mangohud_test.cpp)
endif()
