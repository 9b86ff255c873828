# Drawing a player with OpenGL. cglm is used through its headers alone.
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)
pkg_check_modules(CGLM REQUIRED cglm)

set(shaders body common ground layer level mark meadow sky wall)
list(TRANSFORM shaders REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/shaders/\\0.glsl")
add_custom_command(OUTPUT shader_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=shader_files.c "-DSHADERS=${shaders}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${shaders}
  VERBATIM)

add_library(amble-render STATIC
  bodies.c bulk.c camera.c chart.c chunk.c contacts.c cutaway.c daylight.c frame.c gl.c kit.c land.c
  landscape.c level.c level_mesh.c level_shade.c marks.c meadow.c mesh.c noise.c offscreen.c paint.c
  palette.c passes.c patterns.c pick.c programs.c relief.c renderer.c shadows.c simplify.c stance.c
  state.c subject.c surface.c target.c terrain.c tints.c volume.c
  shader_files.c)
target_include_directories(amble-render PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_include_directories(amble-render SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_compile_options(amble-render PRIVATE -fno-math-errno)
target_link_libraries(amble-render
  PUBLIC amble-scene
  PRIVATE PkgConfig::EPOXY PkgConfig::GLIB ${CMAKE_DL_LIBS})

amble_publish(amble-render)
