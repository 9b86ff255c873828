target_sources(amble-io PRIVATE ascii.c level.c options.c raster.c read.c session.c write.c)
