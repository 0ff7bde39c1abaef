if(WIN32)
  tactus_add_adapter(dxgi SOURCES dxgi.cpp present_history.cpp LINK reporter)
elseif(TACTUS_BUILD_TESTS)  # All but the COM calls is portable, and is tested on every system.
  tactus_add_library(tactus_dxgi SOURCES present_history.cpp)
endif()
