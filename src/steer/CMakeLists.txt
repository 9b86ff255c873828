target_sources(amble PRIVATE
  # Following a path, and joining a walk in mid-stride.
  helm.c path.c pilot.c rehearsal.c run_up.c
  # Avoidance.
  dodge.c presence.c
  # Routes.
  crossing.c proof.c quest.c route.c scout.c search.c)
