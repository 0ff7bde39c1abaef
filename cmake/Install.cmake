include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/tactus)

install(TARGETS tactus tactus_shared EXPORT tactus)
install(DIRECTORY include/tactus TYPE INCLUDE)
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(EXPORT tactus NAMESPACE tactus:: FILE tactusTargets.cmake DESTINATION ${package_dir})

write_basic_package_version_file(tactusConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tactusConfig.cmake ${PROJECT_BINARY_DIR}/tactusConfigVersion.cmake
        DESTINATION ${package_dir})

# Paths relative to the .pc file let the installed tree be moved.
file(RELATIVE_PATH pc_to_include
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/tactus.pc.in tactus.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tactus.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
