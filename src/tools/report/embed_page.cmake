# cmake -DWEB=<folder> -DSCRIPTS=<a,b> -DDYGRAPHS=<folder> -DOUTPUT=<header> -P embed_page.cmake
# Puts the styles and scripts into the page, and the page into a header.

function(append_file variable path)
  file(READ ${path} text)
  string(REGEX REPLACE "(//|/\\*)# sourceMappingURL=[^\n]*" "" text "${text}")
  set(${variable} "${${variable}}${text}\n" PARENT_SCOPE)
endfunction()

append_file(styles ${DYGRAPHS}/dygraph.min.css)
append_file(styles ${WEB}/theme.css)
append_file(styles ${WEB}/page.css)
append_file(dygraphs ${DYGRAPHS}/dygraph.min.js)
string(REPLACE "," ";" SCRIPTS ${SCRIPTS})
foreach(script IN LISTS SCRIPTS)
  append_file(scripts ${WEB}/${script})
endforeach()

file(READ ${WEB}/page.html page)
set(data [[)page";
inline constexpr char kPageAfterData[] = R"page(]])
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${OUTPUT} "#pragma once
#pragma GCC system_header  // The strings are longer than the standard promises to take.
namespace tactus::report {
inline constexpr char kPageBeforeData[] = R\"page(${page})page\";
}
")
