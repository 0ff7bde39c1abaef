tactus_add_library(tactus_whatif
  SOURCES capture_model.cpp fit.cpp sample.cpp whatif.cpp
  LINK tactus_sim tactus_analysis)
target_link_libraries(tactus_verb_deps INTERFACE tactus_whatif)
