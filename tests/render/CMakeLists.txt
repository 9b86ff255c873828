find_package(Threads REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(RENDER_GLIB REQUIRED IMPORTED_TARGET glib-2.0)

amble_add_test(camera amble-render)
amble_add_test(contexts amble-render PkgConfig::EPOXY)
target_link_options(test_contexts PRIVATE LINKER:--wrap=epoxy_has_egl_extension)
amble_add_test(large_ground amble-render)
amble_add_test(scenery amble-render PkgConfig::RENDER_GLIB)
amble_add_test(models amble-render PkgConfig::RENDER_GLIB)
amble_add_test(no_opengl amble-render)
amble_add_test(pixels amble-render)
amble_add_test(renderer amble-render PkgConfig::EPOXY Threads::Threads)

# With Mesa held to an old desktop OpenGL, the same pictures are drawn through OpenGL ES.
foreach(name contexts models pixels scenery)
  add_test(NAME ${name}_es COMMAND test_${name})
  set_tests_properties(${name}_es PROPERTIES ENVIRONMENT MESA_GL_VERSION_OVERRIDE=2.1)
endforeach()
# Hides every driver from EGL.
set_tests_properties(no_opengl PROPERTIES
  ENVIRONMENT __EGL_VENDOR_LIBRARY_DIRS=${CMAKE_CURRENT_SOURCE_DIR})
