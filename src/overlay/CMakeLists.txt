target_sources(amble PRIVATE overlays.c tracer.c)
