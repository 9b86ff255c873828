amble_add_test(scene_data amble-scene)
amble_add_test(player amble-scene)
amble_add_test(cues amble-scene)
amble_add_test(scene_ground amble-scene)
