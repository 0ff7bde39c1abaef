if(TACTUS_SANITIZED)  # Nothing is worth timing, so only what the tests use is built.
  set(unless_needed EXCLUDE_FROM_ALL)
endif()
foreach(folder pacing worlds calls wait smoother simulate displays sweep)
  add_subdirectory(${folder} ${unless_needed})
endforeach()
