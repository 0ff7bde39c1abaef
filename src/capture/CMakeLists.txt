find_package(ICU REQUIRED COMPONENTS uc)
find_package(simdjson REQUIRED)

tactus_add_library(tactus_capture
  SOURCES
    capture.cpp refusal.cpp selection.cpp
    text.cpp fields.cpp numbers.cpp rows.cpp block_pipeline.cpp table.cpp
    timeline.cpp swap_chain.cpp
    capframex.cpp exported.cpp mangohud.cpp plain.cpp presentmon.cpp recording.cpp unreal.cpp)
target_link_libraries(tactus_capture
  PRIVATE fmt::fmt ICU::uc simdjson::simdjson Threads::Threads)
target_link_libraries(tactus_verb_deps INTERFACE tactus_capture)
