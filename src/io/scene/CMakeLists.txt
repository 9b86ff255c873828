target_sources(amble-io PRIVATE fields.c read.c schema.c write.c)
