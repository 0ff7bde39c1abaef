tactus_add_library(tactus_model SOURCES display.cpp)
