target_sources(amble PRIVATE digest.c error.c matrix.c memory.c release.c)
