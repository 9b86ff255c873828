target_sources(amble-io PRIVATE document.c ground.c meshes.c transform.c)
