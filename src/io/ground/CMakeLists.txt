target_sources(amble-io PRIVATE
  ascii.c cells.c companions.c headerless.c length.c level.c options.c raster.c read.c
  sampling.c session.c smooth.c table.c text_grid.c text_header.c tidy.c write.c zmap.c)
