target_sources(amble-io PRIVATE bake.c take.c)
