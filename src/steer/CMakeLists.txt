target_sources(amble PRIVATE
  helm.c path.c pilot.c rehearsal.c
  dodge.c presence.c
  crossing.c proof.c quest.c route.c scout.c search.c)
target_sources(amble PRIVATE run_up.c)
