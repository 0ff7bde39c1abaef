set(portable_sources gpu_timer.cpp present_history.cpp)
if(WIN32)
  tactus_add_adapter(dxgi LINK reporter
    SOURCES ${portable_sources} d3d11_queries.cpp d3d12_queries.cpp dxgi.cpp)
elseif(TACTUS_BUILD_TESTS)  # All but the COM calls is portable, and is tested on every system.
  tactus_add_library(tactus_dxgi SOURCES ${portable_sources})
endif()
