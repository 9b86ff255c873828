# Reading.
target_sources(amble-io PRIVATE
  accessor.c buffers.c check.c draco.c draco_library.cpp read.c read_material.c read_mesh.c
  source.c survey.c)
# Writing.
target_sources(amble-io PRIVATE
  document.c elements.c graft.c graft_clips.c graft_materials.c graft_pieces.c graft_source.c
  ground.c meshes.c transform.c)
