target_sources(amble-io PRIVATE ground.c locate.c meshes.c read.c table.c trajectory.c
  visuals.c xml.c)
