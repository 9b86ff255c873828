target_sources(amble PRIVATE callback.c climbs.c course.c grid.c grid_query.c ground.c hills.c yard.c)
