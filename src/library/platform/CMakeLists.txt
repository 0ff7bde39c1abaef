target_sources(tactus_objects PRIVATE process.cpp wait.cpp)
if(WIN32)
  target_sources(tactus_objects PRIVATE windows.cpp)
  # The macros of windows.h must not reach the files that would follow it in a batch.
  set_source_files_properties(process.cpp windows.cpp TARGET_DIRECTORY tactus_objects
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  include(DllExports.cmake)
else()
  target_sources(tactus_objects PRIVATE posix.cpp)
endif()
