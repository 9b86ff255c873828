target_sources(amble PRIVATE grid.c ground.c hills.c)
