find_package(Boost CONFIG REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_path(TACTUS_DYGRAPHS_DIR dygraph.min.js REQUIRED
  PATHS /usr/share/javascript/dygraphs
  DOC "Holds dygraph.min.js and dygraph.min.css: libjs-dygraphs, or dist/ of the npm package")

set(scripts data.js run.js dom.js view.js plot.js chart.js pointer.js markers.js timeline.js telemetry.js
            distribution.js lanes.js pipeline.js standings.js tiles.js summary.js main.js)
list(JOIN scripts "," script_list)
list(TRANSFORM scripts PREPEND web/)
set(page_header ${CMAKE_CURRENT_BINARY_DIR}/generated/report/page.hpp)
add_custom_command(OUTPUT ${page_header}
  COMMAND ${CMAKE_COMMAND} -DWEB=${CMAKE_CURRENT_SOURCE_DIR}/web -DSCRIPTS=${script_list}
          -DDYGRAPHS=${TACTUS_DYGRAPHS_DIR} -DOUTPUT=${page_header}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake
  DEPENDS embed_page.cmake web/page.html web/theme.css web/page.css ${scripts}
          ${TACTUS_DYGRAPHS_DIR}/dygraph.min.js
  VERBATIM)
add_custom_target(tactus_report_page DEPENDS ${page_header})
if(TARGET tactus_generated)
  add_dependencies(tactus_generated tactus_report_page)
endif()

tactus_add_library(tactus_report
  SOURCES budget.cpp budget_check.cpp comparison.cpp csv.cpp document.cpp html.cpp json.cpp
          output_file.cpp slices.cpp standard_output.cpp text.cpp trace.cpp verdict.cpp
          compare/baselines.cpp compare/contrast.cpp compare/file_names.cpp compare/groups.cpp
          compare/intervals.cpp compare/labels.cpp compare/measures.cpp compare/standings.cpp
  LINK tactus_analysis tactus_text fmt::fmt nlohmann_json::nlohmann_json)
target_link_libraries(tactus_report PRIVATE Boost::headers OpenSSL::Crypto)
target_include_directories(tactus_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_dependencies(tactus_report tactus_report_page)
target_link_libraries(tactus_verb_deps INTERFACE tactus_report)
