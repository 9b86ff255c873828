"""Gaits and styles, strafing, jumps and shoves, and built ground."""
import pyatspi

from desktop import LabTest, numbers, wait_for

PARAMETERS = ["Stride", "Step height", "Stance width", "Crouch", "Bounce", "Sway", "Lean",
              "Arm swing", "Asymmetry", "Idle"]


def wait_until_lit(lab, name, lit=True):
    wait_for(lambda: lab.has_state(name, pyatspi.STATE_PRESSED) == lit, f"{name} to change")


def gaits(lab):
    return [node.name.split()[0] for node in lab.walk() if node.name.endswith(" gait")]


class Walking(LabTest):
    def test_gait_and_style_change_in_mid_walk_and_reopen(self):
        lab = self.start_scene("quadruped", passes=0)
        lab.tab("Gait")
        self.assertEqual(gaits(lab), ["Auto", "Walk", "Trot", "Gallop", "Crawl"])
        lab.slide("Speed", 0.5)
        lab.press("Run Simulation")
        lab.wait_for_text("Walker", "Walk at 0.50 m/s")
        lab.press("Trot gait")
        lab.wait_for_text("Walker", "Trot at")
        lab.press("Halt Simulation")

        for name in PARAMETERS:  # the walker takes each end of each slider
            for end in lab.limits(name):
                lab.slide(name, end)
                lab.wait_for_value(name, end)
        lab.press("Sneak style")
        lab.wait_for_value("Lean", 28)
        wait_until_lit(lab, "Sneak style")
        lab.slide("Stride", 0.7)
        wait_until_lit(lab, "Sneak style", False)
        lab.saved_scene()
        lab.close()

        lab = self.start("scene.json")
        lab.tab("Gait")
        wait_until_lit(lab, "Trot gait")
        self.assert_near([lab.value("Stride"), lab.value("Lean")], [0.7, 28], 1e-6)

    def test_keys_keep_to_easy_speeds_and_stunts_are_recorded(self):
        lab = self.start_scene("human", passes=0)
        lab.keys("r", *"wwwwww", *"aaaaaaaaaa", *"qqqq")
        wait_for(lambda: lab.value("Strafe") > 0, "a strafe")
        pace = lab.value("Speed")
        self.assertTrue(1 < pace < 1.6, pace)
        self.assertEqual(lab.value("Steering"), 40)
        lab.keys("space", "W", "p")
        lab.wait_for_text("Walker", "Run at")
        lab.keys("w")
        lab.wait_for_value("Speed", pace)
        lab.keys("space", "j", "x", "e", "p")
        wait_for(lambda: lab.value("Strafe") < 0, "a strafe to the right")
        commands = lab.saved_scene()["walkers"][0]["commands"]
        self.assertLessEqual({"jump", "shove", "strafe"}, set().union(*commands))

    def test_a_jump_flies_and_a_shove_goes_away_from_the_camera(self):
        self.write_scene(terrain={"passes": 0}, camera={"azimuth": 90}, walkers=[{"rig": "mech"}])
        lab = self.start("scene.json")
        lab.press("Jump")
        wait_for(lambda: lab.step(10) or "In the air" in lab.text("Walker"), "the flight")
        lab.press("Reset")
        lab.press("Shove")
        lab.run_for(1.5)
        x, z, _ = numbers(lab.text("Walker"))[-3:]
        self.assertLess(x, -0.1 - abs(z))

    def test_built_ground_and_the_way_back_to_hills(self):
        lab = self.start_scene("human")
        for kind in "Stairs", "Ramp", "Course":
            lab.press(f"{kind} ground")
            lab.wait_for_text("Ground", kind)
        self.assertIn("course", str(lab.saved_scene()["terrain"]))
        lab.slide("Passes", 10)
        lab.wait_for_text("Ground", "Seed 3 ")
        lab.press("Stairs ground")
        wait_until_lit(lab, "Stairs ground")
        lab.press("Regenerate terrain")
        wait_until_lit(lab, "Hills ground")

    def test_the_status_says_when_the_walker_is_blocked(self):
        self.write_scene(terrain={"kind": "ramp", "slope": 75}, walkers=[{"rig": "human"}])
        lab = self.start("scene.json")
        lab.slide("Animation speed", 5)
        lab.keys(*"wwww", "p")
        lab.wait_for_text("Walker", "Blocked")
