find_package(nlohmann_json REQUIRED)
tactus_add_test(demo_tests
  SOURCES demo_test.cpp
  LINK tactus_demo tactus_test_support nlohmann_json::nlohmann_json)
add_dependencies(demo_tests tactus_cli)
