# What `tactus display` measures and says.
tactus_add_library(tactus_probe SOURCES cadence.cpp probe.cpp
                   LINK tactus_plain_window tactus_report)
target_link_libraries(tactus_verb_deps INTERFACE tactus_probe)
