# Lists the functions of <tactus/tactus.h> in a module-definition file, which MSVC and MinGW both
# read. With dllexport instead, the library would have to be compiled twice, or else a game that
# links it statically would export it.
set(include_dir ${PROJECT_SOURCE_DIR}/include)
file(READ ${include_dir}/tactus/tactus.h umbrella)
string(REGEX MATCHALL "tactus/[a-z_]+\\.h" headers "${umbrella}")

set(exports "EXPORTS\n")
foreach(header IN LISTS headers ITEMS tactus/tactus.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${include_dir}/${header})
  file(READ ${include_dir}/${header} text)
  string(REGEX MATCHALL "\nTACTUS_API [^(;]+" declarations "${text}")
  foreach(declaration IN LISTS declarations)
    string(REGEX MATCH "[a-z0-9_]+$" function "${declaration}")
    string(APPEND exports "  ${function}\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/tactus.def CONTENT "${exports}")

# Deferred, because the parent folder makes the DLL after this one has run.
cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR}/src/library
               CALL target_sources tactus_shared PRIVATE ${PROJECT_BINARY_DIR}/tactus.def)
