target_sources(tactus_objects PRIVATE wait.cpp)
