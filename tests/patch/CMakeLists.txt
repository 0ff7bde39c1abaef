find_program(TACTUS_CLANG clang-19)
find_program(TACTUS_LLD ld64.lld-19)
if(NOT TARGET tactus_patch OR NOT TACTUS_CLANG OR NOT TACTUS_LLD)
  message(NOTICE "Leaving out the tests of tactus-patch: they need it, clang-19 and lld-19.")
  return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(unicorn REQUIRED IMPORTED_TARGET unicorn>=2)
add_compile_definitions(TACTUS_CLANG="${TACTUS_CLANG}" TACTUS_LLD="${TACTUS_LLD}")

tactus_add_test(patch_test
  SOURCES command_test.cpp damage_test.cpp emulator.cpp fix_test.cpp fixture.cpp
          interruption_test.cpp refusal_test.cpp
  LINK tactus_patch tactus_test_support PkgConfig::unicorn)
add_dependencies(patch_test tactus_patch_cli)

# The library and its tests of damaged files again, with sanitizers, for .ci/steps/patch.
get_target_property(sources tactus_patch SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/src/patch/)
tactus_add_program(patch_sanitized_test
  SOURCES damage_test.cpp fixture.cpp ${sources}
  LINK tactus_patch_deps tactus_test_support GTest::gtest_main)
set_target_properties(patch_sanitized_test PROPERTIES
  EXCLUDE_FROM_ALL ON
  EXPORT_COMPILE_COMMANDS OFF)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_include_directories(patch_sanitized_test PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(patch_sanitized_test PRIVATE
  _GLIBCXX_ASSERTIONS TACTUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(patch_sanitized_test PRIVATE -O0 -g1 ${sanitizers})
target_link_options(patch_sanitized_test PRIVATE ${sanitizers})
