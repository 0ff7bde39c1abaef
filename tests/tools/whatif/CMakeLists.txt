tactus_add_test(whatif_tests
  SOURCES whatif_test.cpp
  LINK tactus_whatif tactus_scenario tactus_test_support)
