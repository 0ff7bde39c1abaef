# `tactus status`, `set` and `compare`.
tactus_add_library(tactus_live SOURCES comparison.cpp games.cpp status.cpp
                   LINK tactus_report fmt::fmt nlohmann_json::nlohmann_json)
target_link_libraries(tactus_verb_deps INTERFACE tactus_live)
