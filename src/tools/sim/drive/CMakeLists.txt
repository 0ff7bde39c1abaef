tactus_add_library(tactus_drive SOURCES driver.cpp throttle.cpp LINK tactus tactus_model)
