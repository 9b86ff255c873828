target_sources(amble-io PRIVATE asset.c dress.c freeze.c handover.c loose.c model.c read.c tally.c)
target_sources(amble-io PRIVATE
  assimp.c assimp_check.c assimp_clips.c assimp_material.c assimp_mesh.c assimp_open.c
  collada.c collada_nodes.c fbx.c picture.c ply.c reference.c stl.c surface.c wavefront.c)
