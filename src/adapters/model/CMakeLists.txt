# Objects, so that an installed adapter can hold them and the model itself stays private.
add_library(tactus_model_objects OBJECT display.cpp swap_chain.cpp)
tactus_configure_target(tactus_model_objects)
tactus_add_library(tactus_model SOURCES $<TARGET_OBJECTS:tactus_model_objects>)
