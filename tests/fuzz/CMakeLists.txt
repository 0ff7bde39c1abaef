# Under the fuzz preset each target is a libFuzzer program; otherwise a test replays its inputs.
add_custom_target(fuzzers)

function(tactus_add_fuzzer name)
  if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
    tactus_add_program(fuzz_${name} SOURCES ${name}.cpp libfuzzer.cpp LINK ${ARGN})
    target_include_directories(fuzz_${name} PRIVATE ..)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  else()
    tactus_add_test(replay_${name} SOURCES ${name}.cpp replay.cpp LINK ${ARGN} tactus_test_support)
    target_compile_definitions(replay_${name} PRIVATE
      TACTUS_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name}")
  endif()
endfunction()

tactus_add_fuzzer(pacer tactus)
tactus_add_fuzzer(capture tactus_capture tactus_report)
tactus_add_fuzzer(scenario tactus_scenario)
if(TARGET tactus_patch)
  tactus_add_fuzzer(macho tactus_patch)
endif()
