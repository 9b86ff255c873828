add_library(amble-specimens STATIC inspector.c lands.c plain_specimens.c robot_specimens.c
                                   skinned_specimens.c)
target_link_libraries(amble-specimens PUBLIC amble-figures amble-trial)

amble_add_test(properties amble-specimens)
amble_add_test(allocations amble-specimens)
amble_add_test(long_walks amble-specimens)
amble_add_test(joint_limits amble-specimens)
amble_add_test(dragging amble-specimens)
