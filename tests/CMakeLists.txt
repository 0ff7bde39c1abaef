find_package(GTest REQUIRED)
include(GoogleTest)

set(TACTUS_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared CACHE PATH
    "Holds captures/, the real captures that some tests read; they skip where it is absent")

# tactus_add_test(NAME SOURCES file... [LINK target...] [SERIAL] [LEAKY])
# SERIAL is for tests in real time, which should have the machine to themselves.
# LEAKY is for those that load Mesa, SDL or D-Bus, which leak and unload before they can be named.
function(tactus_add_test name)
  cmake_parse_arguments(ARG "SERIAL;LEAKY" "" "SOURCES;LINK" ${ARGN})
  tactus_add_program(${name} SOURCES ${ARG_SOURCES} LINK ${ARG_LINK} GTest::gmock GTest::gtest_main)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${name} PRIVATE
    TACTUS_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    TACTUS_SHARED_DIR="${TACTUS_SHARED_DIR}"
    TACTUS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  if(NOT MSVC)  # The code under test is optimised; the tests only need to compile quickly.
    target_compile_options(${name} PRIVATE -O0)
  endif()
  if(ARG_LEAKY)
    set(environment ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_PREFIX ${name}. PROPERTIES RUN_SERIAL ${ARG_SERIAL} ${environment})
endfunction()

set(folders support library/core library/platform library/record library/api adapters/model)
if(TACTUS_BUILD_ADAPTERS)
  list(APPEND folders adapters)
endif()
if(TACTUS_BUILD_TOOLS)
  list(APPEND folders library/pacing tools/capture tools/analysis tools/report tools/sim tools/whatif
       tools/demo tools/cli)
endif()
# An outside program cannot link a sanitized library without the same flags.
if(TACTUS_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT TACTUS_SANITIZED)
  list(APPEND folders package)
  if(TARGET tactus_cli)
    list(APPEND folders tools/help)
  endif()
  if(TARGET tactus_cli AND TARGET tactus_vulkan_client)
    list(APPEND folders release)
  endif()
endif()
set(options LAYER WHEEL PATCH EXAMPLES)
set(optional_folders runtime tools/wheel tools/patch examples)
foreach(option folder IN ZIP_LISTS options optional_folders)
  if(TACTUS_BUILD_${option})
    list(APPEND folders ${folder})
  endif()
endforeach()
if(TACTUS_BUILD_TOOLS)
  list(APPEND folders fuzz)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
