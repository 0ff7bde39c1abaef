target_sources(tactus_objects PRIVATE recorder.cpp recorder_api.cpp recorder_csv.cpp)
