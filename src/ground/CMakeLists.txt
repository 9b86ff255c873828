target_sources(amble PRIVATE callback.c grid.c ground.c hills.c)
