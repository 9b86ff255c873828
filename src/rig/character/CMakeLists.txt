target_sources(amble PRIVATE
  ankle.c arms.c balance.c branches.c chain.c character.c clearance.c facing.c footing.c hips.c
  joints.c knees.c plain_foot.c report.c roles.c shoulders.c soles.c stance.c symmetry.c traits.c)
