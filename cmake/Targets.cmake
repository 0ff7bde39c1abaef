# The settings that all of our targets share. Nothing here reaches a project that embeds Tactus.

string(REGEX MATCH -fsanitize TACTUS_SANITIZED "${CMAKE_CXX_FLAGS}")

function(tactus_configure_target target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_include_directories(${target} PRIVATE ${tactus_SOURCE_DIR}/src ${tactus_SOURCE_DIR}/include)
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden
    CXX_EXTENSIONS OFF
    CXX_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    VISIBILITY_INLINES_HIDDEN ON)
  target_compile_definitions(${target} PRIVATE
    $<$<OR:$<CONFIG:Debug>,$<BOOL:${TACTUS_SANITIZED}>>:TACTUS_CHECK_INVARIANTS>)
  # An engine's flags reach us when it embeds Tactus, and we need exceptions and NaN inside.
  if(MSVC)
    target_compile_options(${target} PRIVATE /EHsc /fp:precise /W4 $<$<BOOL:${TACTUS_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -fexceptions -fno-fast-math
      -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
      $<$<BOOL:${TACTUS_WARNINGS_AS_ERRORS}>:-Werror>)
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")  # It finds these inside GCC 12's std::stable_sort.
      target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
    endif()
  endif()
endfunction()

# tactus_add_library(NAME SOURCES file... [LINK target...]): a static library.
function(tactus_add_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_library(${name} STATIC ${ARG_SOURCES})
  tactus_configure_target(${name})
  target_link_libraries(${name} PUBLIC ${ARG_LINK})
endfunction()

# tactus_add_program(NAME SOURCES file... [LINK target...])
function(tactus_add_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  tactus_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${ARG_LINK})
endfunction()

# tactus_add_command(NAME SOURCES file... [LINK target...]): a program that reads its arguments with
# CLI11, which builds quicker when it is less optimised. -O0 is only for sanitizers: the linker takes
# the first copy of each template, which is this target's, for the whole program.
function(tactus_add_command name)
  tactus_add_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE CLI11::CLI11 tactus_help)
  target_compile_definitions(${name} PRIVATE TACTUS_VERSION="${PROJECT_VERSION}")
  if(NOT MSVC)
    target_compile_options(${name} PRIVATE $<IF:$<BOOL:${TACTUS_SANITIZED}>,-O0,-O1>)
  endif()
endfunction()

# Targets that generate headers hang on this one, so that scripts/lint need not build the rest.
if(PROJECT_IS_TOP_LEVEL)
  add_custom_target(tactus_generated)
endif()
