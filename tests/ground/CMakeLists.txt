amble_add_test(grid amble)
amble_add_test(hills amble)
amble_add_test(callback_ground amble)
amble_add_test(obstacles amble)
amble_add_test(mesh amble)
# The planner's query is internal, so a shared library would hide it.
foreach(source IN ITEMS ground/ground.c base/error.c base/memory.c)
  target_sources(test_grid PRIVATE ${PROJECT_SOURCE_DIR}/src/${source})
endforeach()
