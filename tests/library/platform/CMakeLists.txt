tactus_add_library(tactus_test_allocations SOURCES ../../support/allocations.cpp)
target_include_directories(tactus_test_allocations PRIVATE ../..)

tactus_add_test(platform_test
  SOURCES clock_test.cpp sleep_planner_test.cpp wait_test.cpp
  LINK tactus tactus_test_allocations)

# Linux can also run the wait that other POSIX systems get.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(platform ${PROJECT_SOURCE_DIR}/src/library/platform)
  tactus_add_test(portable_wait_test
    SOURCES wait_test.cpp ${platform}/posix.cpp ${platform}/wait.cpp
    LINK Threads::Threads tactus_test_allocations)
  target_compile_definitions(portable_wait_test PRIVATE TACTUS_PORTABLE_WAIT)
endif()

if(WIN32)
  tactus_add_program(dll_test SOURCES dll_test.c LINK tactus::shared)
  add_test(NAME dll_test COMMAND dll_test)
endif()
