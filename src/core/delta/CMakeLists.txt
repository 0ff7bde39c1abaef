target_sources(tactus_objects PRIVATE fixed_step.cpp smoother.cpp usual_delta.cpp)
