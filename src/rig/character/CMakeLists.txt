target_sources(amble PRIVATE
  arms.c balance.c branches.c chain.c character.c clearance.c
  facing.c footing.c hips.c joints.c knees.c report.c roles.c
  stance.c traits.c)
