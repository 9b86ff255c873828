target_sources(amble PRIVATE mechanism.c)
