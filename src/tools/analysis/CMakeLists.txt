tactus_add_library(tactus_analysis
  SOURCES findings.cpp half_rate.cpp hitches.cpp latency.cpp metrics.cpp motion_findings.cpp
          pipeline_findings.cpp rate_mismatch.cpp refresh.cpp series.cpp statistics.cpp
  LINK fmt::fmt Threads::Threads)
