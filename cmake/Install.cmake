# The libraries, for other projects. No file holds the prefix, so an installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/amble)
get_property(AMBLE_COMPONENTS GLOBAL PROPERTY AMBLE_COMPONENTS)

list(JOIN AMBLE_COMPONENTS ", " AMBLE_COMPONENT_NAMES)
string(REPLACE amble core AMBLE_COMPONENT_NAMES "${AMBLE_COMPONENT_NAMES}")
set(AMBLE_INSTALLED_KIND static)
if(AMBLE_SHARED)
  set(AMBLE_INSTALLED_KIND shared)
endif()

install(DIRECTORY include/amble TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT amble NAMESPACE amble:: FILE ambleTargets.cmake DESTINATION ${package_dir})
configure_file(cmake/ambleConfig.cmake.in package/ambleConfig.cmake @ONLY)
write_basic_package_version_file(package/ambleConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/ambleConfig.cmake
              ${PROJECT_BINARY_DIR}/package/ambleConfigVersion.cmake DESTINATION ${package_dir})

# The prefix is known only when installing, and the loader needs telling of any but the system's.
install(CODE [[
  set(amble_place elsewhere)
  if(CMAKE_INSTALL_PREFIX MATCHES "^/usr/?$")
    set(amble_place system)
  endif()]])
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/\${amble_place}/"
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
