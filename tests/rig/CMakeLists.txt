amble_add_test(shapes amble)
amble_add_test(builder amble)
amble_add_test(joint_angles amble)
amble_add_test(builtin_bodies amble)
# The angle conversions are internal, so a shared library would hide them.
target_sources(test_joint_angles PRIVATE ${PROJECT_SOURCE_DIR}/src/rig/angles.c)
