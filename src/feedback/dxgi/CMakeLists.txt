# All but the COM calls is portable, so that it is linted and tested on every system.
tactus_add_library(tactus_dxgi SOURCES present_history.cpp LINK tactus)

if(WIN32)
  target_sources(tactus_dxgi PRIVATE dxgi.cpp)
  add_library(tactus::dxgi ALIAS tactus_dxgi)
  set_target_properties(tactus_dxgi PROPERTIES EXPORT_NAME dxgi)
  if(TACTUS_INSTALL)
    install(TARGETS tactus_dxgi EXPORT tactus)
  endif()
endif()
