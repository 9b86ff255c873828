"""The flags that say how and over what a body walks, which bake, render and check share."""

import numpy as np
from harness import CommandTest

WALK = "--rig human --passes 0 --duration 4"


class Manner(CommandTest):
    def test_strafe_goes_left(self):
        x, _, z = self.bake(f"{WALK} --speed 0 --strafe 0.4").final_hips()
        self.assertAlmostEqual(x, 1.5, delta=0.3)
        self.assertAlmostEqual(z, 0, delta=0.1)

    def test_flags_replace_a_scenes_gait_and_style_for_the_whole_walk(self):
        drive = {"t": 0, "speed": 1.5}
        changes = [{"t": 1, "gait": "walk"}, {"t": 1, "style": "march"}]
        self.write_scene("changing.json", walkers=[{"rig": "human", "commands": [drive, *changes]}])
        for field, value in ("gait", "run"), ("style", "sneak"):
            kept = [change for change in changes if field not in change]
            self.write_scene(walkers=[{"rig": "human", field: value, "commands": [drive, *kept]}])
            flagged = self.bake(f"changing.json --{field} {value}").final_feet()
            np.testing.assert_array_equal(flagged, self.bake("scene.json").final_feet())
            self.assertFalse(np.allclose(flagged, self.bake("changing.json").final_feet()))

    def test_flags_reach_the_other_rigs_of_a_group(self):
        def group(body, other):
            return [body | {"commands": [{"t": 0, "speed": 0.5}],
                            "group": {"count": 2, "mix": [other | {"share": 0.5}]}}]
        wanted = {"rig": "robot", "height": 1, "style": "sneak"}
        self.write_scene("wanted.json", duration=1, walkers=group(wanted, wanted))
        self.write_scene(duration=1, walkers=group(
            {"rig": "human"}, {"rig": "mech", "height": 3, "style": "march"}))
        self.assertEqual(self.report("check scene.json --rig robot --height 1 --style sneak"),
                         self.report("check wanted.json"))

    def test_a_walker_climbs_the_named_terrain(self):
        for kind in "stairs", "ramp", "course":
            bake = self.bake(f"--rig human --terrain {kind} --speed 0.8 --duration 8")
            self.assertGreater(bake.final_feet()[:, 1].min(), 0.3, kind)

    def test_the_courses_platform_is_baked_with_the_ground(self):
        bake = self.bake("--terrain course --seed 3 --duration 1 --with-ground")
        self.assertIn("platform_1", [node.get("name") for node in bake.json["nodes"]])

    def test_inspect_lists_what_the_flags_and_commands_can_name(self):
        mech = self.report("inspect mech")
        self.assertEqual(mech["gaits"], ["walk", "run"])
        self.assertIn("muzzle.L", [marker["name"] for marker in mech["markers"]])
        self.assertTrue(0 < mech["limits"]["step_up"] < mech["leg_length"])
        self.assertRegex(self.amble("inspect hexapod").stdout,
                         r"gaits +wave, ripple, tripod, crawl")
        self.write_scene(terrain="course")
        scene = self.report("inspect scene.json")
        self.assertEqual((scene["terrain"]["kind"], scene["platforms"]), ("course", 1))

    def test_bad_input(self):
        self.assert_refused("check --gait canter", "--gait", "canter", "trot")
        self.assert_refused("check --gait trot", "--gait", "mech", "walk, run")
        self.assert_refused("check --style strut", "--style", "strut", "sneak")
        self.assert_refused("check --strafe 99", "--strafe", "at most")
        self.assert_refused("check --terrain stair", "--terrain", "stairs, ramp")
        self.assert_refused("check --terrain stairs --seed 2", "--terrain", "--seed")
