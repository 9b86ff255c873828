target_sources(amble PRIVATE character.c)
