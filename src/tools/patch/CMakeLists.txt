# LLVM's own CMake package searches, noisily, for libraries that only static linking needs.
# The system's folder comes first: through the other, a .deb would not learn that it needs LLVM.
find_library(TACTUS_LLVM_LIBRARY LLVM-19 PATHS /usr/lib/llvm-19/lib)
find_path(TACTUS_LLVM_INCLUDE_DIR llvm/Object/MachO.h HINTS /usr/lib/llvm-19/include)
find_package(fmt REQUIRED)
if(NOT TACTUS_LLVM_LIBRARY OR NOT TACTUS_LLVM_INCLUDE_DIR OR fmt_VERSION VERSION_LESS 9)
  message(NOTICE "Leaving out tactus-patch: it needs LLVM 19 (llvm-19-dev) and fmt 9 or later.")
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
pkg_check_modules(capstone REQUIRED IMPORTED_TARGET capstone>=4 capstone<6)

tactus_add_library(tactus_patch
  SOURCES commands.cpp fix.cpp macho.cpp shape.cpp signature.cpp store.cpp
          flow/execute.cpp flow/fact.cpp flow/instruction.cpp flow/machine.cpp flow/paths.cpp
          flow/value.cpp
  LINK ${TACTUS_LLVM_LIBRARY} PkgConfig::capstone OpenSSL::Crypto fmt::fmt)
target_include_directories(tactus_patch SYSTEM PUBLIC ${TACTUS_LLVM_INCLUDE_DIR})

tactus_add_command(tactus_patch_cli SOURCES main.cpp LINK tactus_patch)
set_target_properties(tactus_patch_cli PROPERTIES
  OUTPUT_NAME tactus-patch
  INSTALL_RPATH_USE_LINK_PATH ON)
tactus_install_command(tactus_patch_cli tactus-patch COMPONENT patch)
