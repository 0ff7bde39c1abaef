target_sources(tactus_objects PRIVATE
  cadence.cpp display_tracker.cpp flip_classifier.cpp frame_log.cpp grid.cpp latch.cpp
  live_stats.cpp paced_delta.cpp pacer.cpp pacer_config.cpp pacer_reports.cpp
  pipeline.cpp planner.cpp slack.cpp
  vsync_clock.cpp work_forecast.cpp)
add_subdirectory(delta)
