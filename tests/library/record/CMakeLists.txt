tactus_add_test(record_test SOURCES recorder_test.cpp LINK tactus tactus_test_support)
