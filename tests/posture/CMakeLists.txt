amble_add_test(posing amble)
amble_add_test(aiming amble)
amble_add_test(overlays amble)
amble_add_test(meter amble-scene)
