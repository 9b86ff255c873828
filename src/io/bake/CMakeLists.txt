target_sources(amble-io PRIVATE
  bake.c bvh.c chart.c csv.c cycle.c footfalls.c glb.c locomotion.c
  names.c performer.c reel.c take.c text.c treadmill.c)
