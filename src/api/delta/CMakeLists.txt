target_sources(tactus_objects PRIVATE fixed_step_api.cpp smoother_api.cpp)
