find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME help.ShellsAndManPage
  COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/help_test.py $<TARGET_FILE:tactus_cli>)
