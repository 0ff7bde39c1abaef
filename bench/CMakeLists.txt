foreach(folder pacing calls wait smoother simulate displays sweep)
  add_subdirectory(${folder})
endforeach()
