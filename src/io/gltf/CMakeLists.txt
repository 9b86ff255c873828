target_sources(amble-io PRIVATE document.c ground.c meshes.c transform.c)
target_sources(amble-io PRIVATE
  accessor.c check.c draco.c read.c read_material.c read_mesh.c source.c)
