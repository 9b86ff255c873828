# Models, scenes and their player: the core and GLib, and no files.
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0>=2.68)

# A shared library hides these, so the readers in amble-io link a copy.
add_library(amble-contents OBJECT ../model/contents.c)
target_include_directories(amble-contents PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(amble-contents PRIVATE PkgConfig::GLIB)

add_library(amble-scene STATIC $<TARGET_OBJECTS:amble-contents>
  ../model/image.c ../model/model.c
  scene.c check.c check_group.c suits.c
  player.c moment.c stage.c terrain.c start.c platforms.c platform_model.c
  group.c layout.c march.c cue.c trip.c gather.c
  meter.c meter_probes.c balance.c)
target_include_directories(amble-scene PRIVATE ${PROJECT_SOURCE_DIR}/src)
# Where a group stands is part of its walk, which must not depend on the processor.
target_compile_options(amble-scene PRIVATE -ffp-contract=off)
target_link_libraries(amble-scene PUBLIC amble PRIVATE amble-pool PkgConfig::GLIB)

amble_publish(amble-scene)
