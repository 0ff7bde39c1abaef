find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(simdjson REQUIRED)
find_package(ZLIB REQUIRED)

tactus_add_library(tactus_capture
  SOURCES
    capture.cpp refusal.cpp selection.cpp
    input.cpp text.cpp fields.cpp numbers.cpp rows.cpp block_pipeline.cpp table.cpp
    timeline.cpp swap_chain.cpp sensors.cpp generation.cpp generation_signs.cpp
    android.cpp capframex.cpp exported.cpp mangohud.cpp plain.cpp plain_columns.cpp polled.cpp
    presentmon.cpp recording.cpp unreal.cpp
  LINK tactus_text)
target_link_libraries(tactus_capture
  PRIVATE fmt::fmt ICU::uc LibArchive::LibArchive simdjson::simdjson Threads::Threads ZLIB::ZLIB)
target_link_libraries(tactus_verb_deps INTERFACE tactus_capture)
