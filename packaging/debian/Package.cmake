# `cpack` in the build folder makes one .deb of all that `cmake --install` gives.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The amble authors" CACHE STRING "The package's maintainer: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "make any articulated body walk over any terrain")
set(CPACK_PACKAGE_DESCRIPTION [[
Given a body, a ground, a speed and a steering, amble works out every step and
every joint angle, with no animation clips and no sliding feet. It reads glTF,
FBX and COLLADA characters, URDF robots, elevation files and levels, and writes
pictures, video, GLB, BVH and CSV.

This package holds the command, the desktop app, the Blender add-on, and the
C libraries with their headers.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/follow_policy.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# dpkg-shlibdeps finds what is linked. These are loaded or run: OpenGL, and the video encoder.
set(depends libegl1 libegl-mesa0 libopengl0 libgl1-mesa-dri ffmpeg)
if(AMBLE_LAB)
  # GTK draws through GLX or OpenGL ES, and its icons are SVG.
  list(APPEND depends libgl1 libgles2 adwaita-icon-theme hicolor-icon-theme librsvg2-common)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, fonts-dejavu-core")
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, blender, cmake, pkgconf")

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(\\.git|build[^/]*|out)(/|$)" /node_modules/)
include(CPack)
