target_sources(amble PRIVATE
  angles.c builder.c measure.c rig.c shapes.c
  builtin/builtin.c builtin/human.c builtin/kit.c builtin/mech.c builtin/robot.c)
