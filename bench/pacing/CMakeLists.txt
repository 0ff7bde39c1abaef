tactus_add_library(tactus_regret
  SOURCES baselines.cpp contest.cpp reference.cpp
  LINK tactus_capture tactus_sim)
target_include_directories(tactus_regret PUBLIC .)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
tactus_add_program(bench_pacing SOURCES curves.cpp main.cpp LINK tactus_regret CLI11::CLI11 fmt::fmt)
target_compile_definitions(bench_pacing PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)  # It only reads arguments and prints.
  target_compile_options(bench_pacing PRIVATE -O1)
endif()
