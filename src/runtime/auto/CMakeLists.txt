# tactus::auto. The folder above defines it where graphics calls can be seen.
if(TARGET tactus_auto)
  set(pc_libraries "-Wl,-rpath,\${libdir} -ltactus_auto")
else()
  tactus_add_library(tactus_auto SOURCES messages.cpp unsupported.cpp LINK tactus)
  set(pc_libraries "-ltactus_auto -ltactus -lstdc++ -lm -pthread")
endif()
add_library(tactus::auto ALIAS tactus_auto)
set_target_properties(tactus_auto PROPERTIES EXPORT_NAME auto)
target_include_directories(tactus_auto INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(TACTUS_INSTALL)
  install(TARGETS tactus_auto EXPORT tactus)
  file(RELATIVE_PATH pc_to_include
       ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(tactus-auto.pc.in tactus-auto.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tactus-auto.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()
