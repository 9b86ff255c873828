amble_add_test(shapes amble)
amble_add_test(builder amble)
amble_add_test(joint_angles amble)
amble_add_test(builtin_bodies amble)
amble_add_test(styles amble-trial)
# The angle conversions are internal, so a shared library would hide them.
target_sources(test_joint_angles PRIVATE ${PROJECT_SOURCE_DIR}/src/rig/angles.c)

if(TARGET 1_box AND NOT AMBLE_CORE_ONLY)
  add_test(NAME tutorial
           COMMAND ${AMBLE_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_tutorial.py
                   $<TARGET_FILE:1_box> $<TARGET_FILE:2_recursion> $<TARGET_FILE:3_walk>
                   $<TARGET_FILE:4_foot_paths>)
endif()
