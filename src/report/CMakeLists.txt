find_package(ICU REQUIRED COMPONENTS uc)
tactus_add_library(tactus_report
  SOURCES comparison.cpp document.cpp json.cpp output_file.cpp text.cpp
  LINK tactus_analysis fmt::fmt ICU::uc nlohmann_json::nlohmann_json)
target_link_libraries(tactus_verb_deps INTERFACE tactus_report)
