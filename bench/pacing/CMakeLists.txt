tactus_add_library(tactus_regret
  SOURCES baselines.cpp contest.cpp reference.cpp
  LINK tactus_capture tactus_sim)
target_include_directories(tactus_regret PUBLIC .)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
tactus_add_command(bench_pacing SOURCES curves.cpp generated.cpp main.cpp LINK tactus_regret fmt::fmt)
