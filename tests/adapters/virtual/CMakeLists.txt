tactus_add_test(virtual_display_tests
  SOURCES virtual_display_test.cpp
  LINK tactus_virtual_display tactus_test_allocations)
