target_sources(amble PRIVATE callback.c climbs.c course.c grid.c ground.c hills.c yard.c)
