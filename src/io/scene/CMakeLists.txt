target_sources(amble-io PRIVATE fields.c group.c locate.c read.c schema.c write.c)
