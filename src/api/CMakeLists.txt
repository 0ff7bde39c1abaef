add_subdirectory(delta)
