add_subdirectory(drive)
