amble_add_test(mechanisms amble-trial)
