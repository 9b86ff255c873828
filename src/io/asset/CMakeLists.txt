target_sources(amble-io PRIVATE asset.c dress.c freeze.c handover.c model.c read.c)
