target_sources(amble PRIVATE error.c matrix.c memory.c release.c)
