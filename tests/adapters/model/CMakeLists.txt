tactus_add_test(model_tests SOURCES model_test.cpp LINK tactus_model)
