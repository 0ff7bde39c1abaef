foreach(folder pacing calls wait smoother simulate analyze displays layer)
  add_subdirectory(${folder})
endforeach()
