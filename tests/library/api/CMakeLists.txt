tactus_add_test(api_test
  SOURCES config_test.cpp overrides_test.cpp threads_test.cpp
  LINK tactus tactus_test_allocations)
