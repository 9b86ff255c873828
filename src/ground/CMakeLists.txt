target_sources(amble PRIVATE
  callback.c climbs.c course.c grid.c grid_query.c ground.c hills.c mesh.c mesh_cast.c
  mesh_floors.c mesh_hull.c nearest.c space.c yard.c)
