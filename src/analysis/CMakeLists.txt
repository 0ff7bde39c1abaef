tactus_add_library(tactus_analysis
  SOURCES findings.cpp hitches.cpp metrics.cpp refresh.cpp series.cpp statistics.cpp
  LINK fmt::fmt)
