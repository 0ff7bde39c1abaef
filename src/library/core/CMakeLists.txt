target_sources(tactus_objects PRIVATE
  frame_id_check.cpp frame_log.cpp live_stats.cpp logged_frame.cpp
  pacer.cpp pacer_config.cpp pacer_reports.cpp pacer_status.cpp
  delta/fixed_step.cpp delta/paced_delta.cpp delta/smoother.cpp delta/usual_delta.cpp
  display/display_facts.cpp display/display_tracker.cpp display/grid.cpp display/kind_learner.cpp
  display/latch_learner.cpp display/refresh_limit.cpp display/vsync_clock.cpp
  plan/cadence.cpp plan/even_rate.cpp plan/flip_forecast.cpp plan/present_times.cpp plan/planner.cpp plan/safety_net.cpp plan/slack_learner.cpp
  plan/trial.cpp
  work/heavy_frame_pattern.cpp work/pipeline.cpp work/stage_model.cpp work/work_forecast.cpp)
