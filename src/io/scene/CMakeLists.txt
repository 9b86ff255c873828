target_sources(amble-io PRIVATE fields.c group.c read.c schema.c write.c)
