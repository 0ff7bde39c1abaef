target_sources(tactus_objects PRIVATE
  fixed_step.cpp names.cpp pacer.cpp recorder.cpp smoother.cpp vsync_clock.cpp)
