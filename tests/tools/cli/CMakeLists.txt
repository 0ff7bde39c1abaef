find_package(nlohmann_json REQUIRED)
if(UNIX)
  tactus_add_test(cli_test SOURCES analyze_test.cpp
    LINK tactus_test_support nlohmann_json::nlohmann_json)
  add_dependencies(cli_test tactus_cli)
endif()
if(NOT TACTUS_SANITIZED)  # A sanitizer reserves terabytes of address space.
  target_sources(cli_test PRIVATE limits_test.cpp)
endif()
