pkg_check_modules(CLI_GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(CLI_JANSSON REQUIRED IMPORTED_TARGET jansson)

# bench/ walks the same crowd as `amble bench`.
add_library(amble-crowd STATIC crowd.c)
target_include_directories(amble-crowd INTERFACE .)
target_link_libraries(amble-crowd PUBLIC amble amble-pool PkgConfig::CLI_GLIB)

add_executable(amble-cli
  main.c arguments.c values.c words.c terminal.c progress.c outputs.c completion.c manual.c
  job.c job_terrain.c job_trip.c job_walkers.c job_warnings.c shelf.c
  render.c render_shot.c render_strip.c render_view.c pattern.c
  check.c check_balance.c check_motors.c
  inspect.c inspect_ground.c inspect_rig.c inspect_rig_json.c inspect_rig_text.c inspect_scene.c
  bake.c census.c bench.c terrain.c)
set_target_properties(amble-cli PROPERTIES OUTPUT_NAME amble)
target_link_libraries(amble-cli PRIVATE
  amble-render amble-io amble-scene amble-crowd PkgConfig::CLI_JANSSON)
if(AMBLE_INSTALL)
  install(TARGETS amble-cli)
endif()
