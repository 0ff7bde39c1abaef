find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

tactus_add_library(tactus_worlds
  SOURCES engine.cpp harm.cpp messenger.cpp world.cpp
  LINK tactus_drive fmt::fmt Threads::Threads)
target_include_directories(tactus_worlds PUBLIC .)

tactus_add_command(bench_worlds SOURCES main.cpp LINK tactus_worlds)
