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
