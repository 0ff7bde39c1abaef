if(TACTUS_BUILD_TOOLS)
  tactus_add_program(bench_whatif SOURCES whatif.cpp LINK tactus_demo tactus_scenario tactus_whatif)
endif()
