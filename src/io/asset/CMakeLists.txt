target_sources(amble-io PRIVATE asset.c dress.c freeze.c handover.c model.c read.c tally.c)
target_sources(amble-io PRIVATE
  assimp.c assimp_check.c assimp_material.c assimp_mesh.c assimp_open.c
  picture.c proof.c proof_collada.c proof_ply.c reference.c surface.c wavefront.c)
