target_sources(amble-io PRIVATE ascii.c raster.c read.c session.c write.c)
