target_sources(amble PRIVATE
  # Storage and stepping.
  avoidance.c crowd.c events.c pages.c seating.c share.c step.c tend.c world.c
  # What a caller tells a walker, and asks of it.
  abilities.c actions.c bones.c checks.c orders.c pose_format.c poses.c trips.c walker.c
  # Snapshots and records.
  record.c snapshot_parts.c snapshot_read.c snapshot_restore.c snapshot_save.c
  # Postures.
  aim.c aim_sight.c posture.c posture_animation.c posture_calls.c posture_ease.c posture_feet.c)
