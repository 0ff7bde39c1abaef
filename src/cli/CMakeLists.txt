tactus_add_program(tactus_cli
  SOURCES main.cpp analyze.cpp demo.cpp display.cpp output.cpp run.cpp simulate.cpp what_if.cpp
  LINK tactus_verb_deps CLI11::CLI11 fmt::fmt)
set_target_properties(tactus_cli PROPERTIES OUTPUT_NAME tactus)
target_compile_definitions(tactus_cli PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
# CLI11 builds quicker at -O1. Never -O0: the linker takes the first copy of each template, which is
# this target's, for the whole program.
if(NOT MSVC)
  target_compile_options(tactus_cli PRIVATE -O1)
endif()
if(TACTUS_INSTALL)
  install(TARGETS tactus_cli)
endif()
