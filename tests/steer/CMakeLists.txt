amble_add_test(paths amble-trial)
amble_add_test(routes amble-trial)
amble_add_test(trips amble-trial)
amble_add_test(avoidance amble-trial amble-pool)
