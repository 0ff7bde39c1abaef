# The Godot add-on. It is laid out in the build tree just as it is installed, and needs nothing else.
set(addon_path share/tactus/godot/addons/tactus)
set(addon ${PROJECT_BINARY_DIR}/${addon_path})
string(REPLACE aarch64 arm64 architecture ${CMAKE_SYSTEM_PROCESSOR})
set(library_folder linux.${architecture})
set(auto_library libtactus_auto.so.${PROJECT_VERSION_MAJOR})

add_library(tactus_godot MODULE extension.cpp properties.cpp variant.cpp)
tactus_configure_target(tactus_godot)
target_link_libraries(tactus_godot PRIVATE tactus::auto)
target_link_options(tactus_godot PRIVATE
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map,--gc-sections)
if(NOT TACTUS_SANITIZED)
  target_link_options(tactus_godot PRIVATE -static-libstdc++ -static-libgcc -Wl,-z,defs)
endif()
set_target_properties(tactus_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${addon}/${library_folder}
  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
add_custom_command(TARGET tactus_godot POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:tactus_auto> ${addon}/${library_folder}/${auto_library})

configure_file(addon/tactus.gdextension.in ${addon}/tactus.gdextension @ONLY)
configure_file(addon/tactus.gd ${addon}/tactus.gd COPYONLY)
configure_file(${PROJECT_SOURCE_DIR}/LICENSE ${addon}/LICENSE COPYONLY)

if(TACTUS_INSTALL)
  install(DIRECTORY ${addon}/ DESTINATION ${addon_path})
endif()
