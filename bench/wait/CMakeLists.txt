if(UNIX)
  tactus_add_program(bench_wait SOURCES main.cpp LINK tactus ${CMAKE_DL_LIBS})
endif()
