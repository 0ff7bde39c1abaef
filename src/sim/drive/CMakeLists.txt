tactus_add_library(tactus_drive
  SOURCES driver.cpp throttle.cpp two_stage.cpp
  LINK tactus tactus_model)
