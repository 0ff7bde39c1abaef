foreach(folder pacing calls wait smoother simulate analyze displays layer sweep)
  add_subdirectory(${folder})
endforeach()
