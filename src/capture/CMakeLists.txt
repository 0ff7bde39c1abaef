find_package(ICU QUIET REQUIRED COMPONENTS uc)

tactus_add_library(tactus_capture
  SOURCES
    capture.cpp refusal.cpp selection.cpp
    text.cpp fields.cpp rows.cpp table.cpp timeline.cpp swap_chain.cpp
    capframex.cpp mangohud.cpp plain.cpp presentmon.cpp recording.cpp unreal.cpp)
target_link_libraries(tactus_capture
  PRIVATE fmt::fmt ICU::uc nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(tactus_verb_deps INTERFACE tactus_capture)
