target_sources(amble PRIVATE assembly.c dressing.c joints.c legs.c limbs.c mechanism.c stance.c)
