# A tarball and a .deb of Tactus, and a .deb of tactus-patch, which alone needs LLVM. Whatever names
# no component belongs to "tactus".
install(PROGRAMS cmake/package/install.sh DESTINATION . COMPONENT installer EXCLUDE_FROM_ALL)
install(PROGRAMS cmake/package/uninstall.sh DESTINATION share/tactus COMPONENT installer EXCLUDE_FROM_ALL)
if(TARGET tactus_patch_cli)
  install(FILES LICENSE docs/patch.md DESTINATION ${CMAKE_INSTALL_DOCDIR}-patch COMPONENT patch)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package/generators.cmake)
set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)
set(CPACK_PACKAGE_CONTACT "The Tactus authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_TACTUS_PACKAGE_NAME tactus)
# These are loaded at run time, where the program that needs them has usually brought them.
set(CPACK_DEBIAN_TACTUS_PACKAGE_RECOMMENDS "libwayland-client0, libxcb-present0, libxcb-randr0")
set(CPACK_DEBIAN_PATCH_DESCRIPTION "Makes the compositor of a visionOS research virtual machine run at 60 fps.")
set(CPACK_DEBIAN_PATCH_PACKAGE_REPLACES "tactus (<< 0.2.0)")
include(CPack)
