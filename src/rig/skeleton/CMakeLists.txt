target_sources(amble PRIVATE check.c draft.c links.c skeleton.c)
