tactus_add_library(tactus_analysis
  SOURCES findings.cpp hitches.cpp metrics.cpp motion_findings.cpp pipeline_findings.cpp
          rate_findings.cpp refresh.cpp series.cpp statistics.cpp
  LINK fmt::fmt Threads::Threads)
