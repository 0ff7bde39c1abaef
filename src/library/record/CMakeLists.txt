target_sources(tactus_objects PRIVATE recorder.cpp recorder_csv.cpp)
