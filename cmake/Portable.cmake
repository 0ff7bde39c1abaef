# TACTUS_PORTABLE: links every library but glibc statically, so that the programs run on any
# distribution. It changes only how they are linked, so a compiler cache serves both kinds of build.
# It is written for Debian 12; scripts/package fetches what it needs.

set(TACTUS_DEBIAN_SOURCES "" CACHE PATH "Holds the unpacked source packages of fmt and simdjson")

# Makes an imported target stand for an archive, which in turn needs the archives after it.
function(tactus_import_archive target archive)
  get_target_property(configurations ${target} IMPORTED_CONFIGURATIONS)
  set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION ${archive})
  foreach(configuration IN LISTS configurations)
    set_property(TARGET ${target} PROPERTY IMPORTED_LOCATION_${configuration} ${archive})
  endforeach()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${ARGN})
endfunction()

# The same for a library of which Debian has no archive, so that we compile its one source file.
function(tactus_build_archive target name source)
  add_library(${name} STATIC ${source})
  set_target_properties(${name} PROPERTIES CXX_STANDARD 20 POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  tactus_import_archive(${target} ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY}/lib${name}.a)
  add_dependencies(${target} ${name})
endfunction()

foreach(name archive bz2 crypto icudata icuuc lzma nettle Xau xcb xcb-present xcb-randr Xdmcp z zstd)
  find_library(archive_${name} lib${name}.a REQUIRED NO_CACHE)
endforeach()

find_package(ICU REQUIRED COMPONENTS uc)
tactus_import_archive(ICU::uc ${archive_icuuc} ${archive_icudata})
find_package(LibArchive REQUIRED)
tactus_import_archive(LibArchive::LibArchive ${archive_archive}
  ${archive_bz2} ${archive_lzma} ${archive_nettle} ${archive_z} ${archive_zstd})
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
tactus_import_archive(OpenSSL::Crypto ${archive_crypto})
find_package(ZLIB REQUIRED)
tactus_import_archive(ZLIB::ZLIB ${archive_z})
find_package(PkgConfig REQUIRED)
pkg_check_modules(xcb REQUIRED IMPORTED_TARGET GLOBAL xcb xcb-present xcb-randr)
set_property(TARGET PkgConfig::xcb PROPERTY INTERFACE_LINK_LIBRARIES
  ${archive_xcb-present} ${archive_xcb-randr} ${archive_xcb} ${archive_Xau} ${archive_Xdmcp})

find_package(fmt REQUIRED)
tactus_build_archive(fmt::fmt static_fmt ${TACTUS_DEBIAN_SOURCES}/fmt/src/format.cc)
find_package(simdjson REQUIRED)
tactus_build_archive(simdjson::simdjson static_simdjson
                     ${TACTUS_DEBIAN_SOURCES}/simdjson/singleheader/simdjson.cpp)
target_compile_definitions(static_simdjson PRIVATE
  $<TARGET_PROPERTY:simdjson::simdjson,INTERFACE_COMPILE_DEFINITIONS>)
find_package(tomlplusplus REQUIRED)
file(CONFIGURE OUTPUT toml.cpp CONTENT "#define TOML_IMPLEMENTATION\n#include <toml++/toml.h>\n")
tactus_build_archive(tomlplusplus::tomlplusplus static_toml ${PROJECT_BINARY_DIR}/toml.cpp)
target_compile_definitions(static_toml PRIVATE TOML_HEADER_ONLY=0)
target_compile_options(static_toml PRIVATE -O1)  # It only ever reads a page of text.

# tactus-patch shares the C++ runtime with the system's LLVM.
set(shares_runtime "$<STREQUAL:$<TARGET_PROPERTY:NAME>,tactus_patch_cli>")
add_link_options("$<$<NOT:${shares_runtime}>:-static-libstdc++;-static-libgcc>" LINKER:--gc-sections)

# The notices that this calls for, of every package whose code ends up in a program.
set(notices ${CMAKE_INSTALL_DOCDIR}/third-party)
set(versions "")
foreach(package
    libarchive-dev libbz2-dev libcli11-dev libfmt-dev libicu-dev libjs-dygraphs liblzma-dev
    libsimdjson-dev libssl-dev libstb-dev libstdc++-12-dev libtomlplusplus-dev libvulkan-dev
    libwayland-dev libxau-dev libxcb1-dev libxdmcp-dev libzstd-dev nettle-dev nlohmann-json3-dev
    wayland-protocols zlib1g-dev)
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" ${package}
                  OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  string(APPEND versions "    ${source}")
  string(REGEX MATCH "^[^ ]+" name ${source})
  file(REAL_PATH /usr/share/doc/${package}/copyright copyright)
  install(FILES ${copyright} DESTINATION ${notices} RENAME ${name}.txt)
endforeach()
configure_file(cmake/package/third-party.md.in third-party.md @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/third-party.md DESTINATION ${notices} RENAME README.md)
foreach(licence Apache-2.0 CC0-1.0 GPL-2 GPL-3 LGPL-3)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION ${notices}/common-licenses)
endforeach()
