target_sources(tactus_objects PRIVATE
  frame_log.cpp live_stats.cpp pacer.cpp pacer_config.cpp pacer_reports.cpp
  delta/fixed_step.cpp delta/paced_delta.cpp delta/smoother.cpp delta/usual_delta.cpp
  display/display_tracker.cpp display/flip_classifier.cpp display/grid.cpp display/latch.cpp
  display/vsync_clock.cpp
  plan/cadence.cpp plan/planner.cpp plan/slack.cpp
  work/pipeline.cpp work/work_forecast.cpp)
