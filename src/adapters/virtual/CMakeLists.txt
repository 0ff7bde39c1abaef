tactus_add_adapter(virtual_display
  SOURCES api.cpp virtual_display.cpp $<TARGET_OBJECTS:tactus_model_objects>)
