target_sources(amble PRIVATE
  avoidance.c bones.c crowd.c events.c orders.c pages.c poses.c seating.c share.c step.c tend.c trips.c
  walker.c world.c
  record.c snapshot_parts.c snapshot_read.c snapshot_restore.c snapshot_save.c
  aim.c aim_sight.c posture.c posture_animation.c posture_calls.c posture_ease.c posture_feet.c)
