target_sources(amble-io PRIVATE
  body.c body_export.c frames.c layout.c material.c
  overrides.c overrides_export.c read.c values.c write.c)
