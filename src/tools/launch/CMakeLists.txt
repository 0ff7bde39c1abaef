# `tactus run`. It is built without the layer too, and then says how to get it.
tactus_add_library(tactus_launch SOURCES checks.cpp environment.cpp launch.cpp mangohud.cpp profiles.cpp watcher.cpp
                   LINK tactus_capture tactus_report fmt::fmt)
find_package(tomlplusplus REQUIRED)
target_link_libraries(tactus_launch PRIVATE tomlplusplus::tomlplusplus)
target_compile_definitions(tactus_launch PRIVATE TACTUS_PLATFORM="${CMAKE_SYSTEM_PROCESSOR}")
target_link_libraries(tactus_verb_deps INTERFACE tactus_launch)
