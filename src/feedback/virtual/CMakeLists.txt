tactus_add_library(tactus_virtual_display
  SOURCES api.cpp virtual_display.cpp $<TARGET_OBJECTS:tactus_model_objects>
  LINK tactus Threads::Threads)
add_library(tactus::virtual_display ALIAS tactus_virtual_display)
set_target_properties(tactus_virtual_display PROPERTIES EXPORT_NAME virtual_display)
if(TACTUS_INSTALL)
  install(TARGETS tactus_virtual_display EXPORT tactus)
endif()
