tactus_add_library(tactus_analysis
  SOURCES cadence.cpp clues.cpp findings.cpp gpu_use.cpp grid.cpp half_rate.cpp hitches.cpp
          latency.cpp limit.cpp metrics.cpp motion_findings.cpp pace.cpp pipeline_findings.cpp
          rate_mismatch.cpp refresh.cpp series.cpp starts.cpp statistics.cpp
  LINK fmt::fmt Threads::Threads)
