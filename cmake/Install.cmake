# The core, for other projects. The programs install themselves from their own folders.
# Every path in these files is relative, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
install(TARGETS amble EXPORT amble)
if(AMBLE_POOL)
  install(TARGETS amble-pool EXPORT amble)
endif()
install(DIRECTORY include/amble TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(EXPORT amble NAMESPACE amble:: FILE ambleConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(ambleConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ambleConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_pc
     ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/amble.pc.in amble.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/amble.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
