target_sources(amble PRIVATE
  arms.c branches.c chain.c character.c clearance.c
  facing.c footing.c joints.c knees.c report.c roles.c
  stance.c traits.c)
