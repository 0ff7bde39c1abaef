foreach(way find_package pkg-config FetchContent)
  add_test(NAME package.${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${way} ${PROJECT_BINARY_DIR})
endforeach()
# Two installs at once would write the same manifest.
set_tests_properties(package.find_package package.pkg-config PROPERTIES RESOURCE_LOCK install)
