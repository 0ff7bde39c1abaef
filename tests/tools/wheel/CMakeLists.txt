# These join the adapters' test program, which has the display servers.
if(TARGET tactus-wheel AND TARGET adapters_test)
  target_sources(adapters_test PRIVATE wheel_test.cpp)
  target_link_libraries(adapters_test PRIVATE tactus_wheel_app)
  add_dependencies(adapters_test tactus-wheel)
endif()
