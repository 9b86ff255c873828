pkg_check_modules(LAB_GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(LAB_GTK REQUIRED IMPORTED_TARGET gtk4>=4.8 epoxy)
find_program(GLIB_COMPILE_RESOURCES glib-compile-resources REQUIRED)

# What the lab knows and does, with no GTK in it.
add_library(amble-lab-model STATIC
  model/anatomy.c model/body.c model/cues.c model/detail.c model/document.c model/driving.c
  model/export.c model/ground.c model/handles.c model/hierarchy.c model/history.c model/marks.c
  model/playback.c model/posture.c model/session.c model/shots.c model/sine_walk.c model/trip.c
  model/twin.c model/walker.c)
target_include_directories(amble-lab-model PUBLIC .)
target_link_libraries(amble-lab-model PUBLIC amble-render amble-io amble-scene PkgConfig::LAB_GLIB m)

add_custom_command(OUTPUT resources.c
  COMMAND ${GLIB_COMPILE_RESOURCES} --generate-source --sourcedir ${CMAKE_CURRENT_SOURCE_DIR}
          --target resources.c ${CMAKE_CURRENT_SOURCE_DIR}/resources.xml
  DEPENDS resources.xml style.css amble-lab.svg)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/resources.c PROPERTIES COMPILE_OPTIONS -w)

add_executable(amble-lab
  main.c lab.c window.c layout.c controls.c view.c draft.c pointer.c keys.c notices.c question.c
  files.c exporting.c chooser.c opening.c watch.c
  panels/camera.c panels/exports.c panels/focus.c panels/gait.c panels/header.c panels/joints.c
  panels/locomotion.c panels/modes.c panels/path.c panels/plan.c panels/posture.c panels/rig.c
  panels/ruler.c panels/simulation.c panels/stack.c panels/status.c panels/terrain.c
  panels/timeline.c panels/tree.c
  ${CMAKE_CURRENT_BINARY_DIR}/resources.c)
# The oldest GTK that it runs on; newer ones then warn neither of new calls nor of old ones.
target_compile_definitions(amble-lab PRIVATE
  GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8 GDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8)
target_link_libraries(amble-lab PRIVATE amble-lab-model PkgConfig::LAB_GTK)
if(AMBLE_INSTALL)
  install(TARGETS amble-lab)
endif()
