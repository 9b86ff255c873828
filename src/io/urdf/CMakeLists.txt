target_sources(amble-io PRIVATE locate.c meshes.c read.c visuals.c xml.c)
