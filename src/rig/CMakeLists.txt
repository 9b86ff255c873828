target_sources(amble PRIVATE
  angles.c bones.c builder.c fingerprint.c measure.c rig.c segments.c shapes.c style.c
  builtin/builtin.c builtin/fittings.c builtin/kit.c
  builtin/hexapod.c builtin/human.c builtin/mech.c builtin/quadruped.c builtin/robot.c)
add_subdirectory(skeleton)
add_subdirectory(character)
add_subdirectory(mechanism)
