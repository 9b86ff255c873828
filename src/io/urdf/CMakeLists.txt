target_sources(amble-io PRIVATE elements.c ground.c locate.c meshes.c read.c slips.c table.c
  trajectory.c visuals.c)
