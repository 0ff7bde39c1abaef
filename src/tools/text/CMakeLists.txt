find_package(ICU REQUIRED COMPONENTS uc)

tactus_add_library(tactus_text SOURCES printable.cpp)
target_link_libraries(tactus_text PRIVATE ICU::uc)
