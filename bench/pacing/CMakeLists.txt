tactus_add_library(tactus_regret SOURCES reference.cpp LINK tactus_capture tactus_drive)
target_include_directories(tactus_regret PUBLIC .)
