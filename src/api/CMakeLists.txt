target_sources(tactus_objects PRIVATE names.cpp pacer.cpp vsync_clock.cpp)
add_subdirectory(delta)
