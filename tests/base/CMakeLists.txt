amble_add_test(maths amble)
amble_add_test(curves amble) # with its own copy of what a shared library hides
target_sources(test_curves PRIVATE ${PROJECT_SOURCE_DIR}/src/gait/plan/shaping.c)
