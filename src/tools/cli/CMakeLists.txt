tactus_add_command(tactus_cli
  SOURCES main.cpp analyze.cpp capture_files.cpp demo.cpp display.cpp live.cpp output.cpp run.cpp
          simulate.cpp what_if.cpp
  LINK tactus_verb_deps fmt::fmt)
set_target_properties(tactus_cli PROPERTIES OUTPUT_NAME tactus)
tactus_install_command(tactus_cli tactus)
