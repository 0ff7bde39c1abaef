find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(part Programs Files)
  add_test(NAME release.${part}
    COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/release_test.py ${part})
  set_tests_properties(release.${part} PROPERTIES ENVIRONMENT TACTUS_BUILD=${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(release.Programs PROPERTIES RESOURCE_LOCK install)
