"""The window at start-up, and the Simulation, Locomotion and Terrain groups."""
import os
import subprocess

import pyatspi

from desktop import LabTest, numbers, wait_for

SLIDERS = ["Animation speed", "Passes", "Speed", "Steering"]
BUTTONS = ["Run Simulation", "Halt Simulation", "Regenerate terrain", "Halt", "Lock to heading",
           "Save PPM", "Exit"]
WINDOW_BUTTONS = ["Minimize", "Maximize", "Close"]


def place(lab):
    """The walker's x, z and heading."""
    return numbers(lab.text("Walker"))[-3:]


class Window(LabTest):
    def test_the_fixed_names_are_in_sight_and_every_control_is_explained(self):
        lab = self.start()
        nodes = list(lab.walk())
        for name in SLIDERS + BUTTONS:
            (node,) = [node for node in nodes if node.name == name]
            box = node.queryComponent().getExtents(pyatspi.WINDOW_COORDS)
            self.assertTrue(0 <= box.x < box.x + box.width <= 1280, name)
            self.assertTrue(0 <= box.y < box.y + box.height <= 720, name)
            if name in SLIDERS:
                self.assertLess(*lab.limits(name))
            else:
                self.assertGreater(node.queryAction().nActions, 0)
        roles = (pyatspi.ROLE_SLIDER, pyatspi.ROLE_CHECK_BOX, pyatspi.ROLE_PUSH_BUTTON)
        for tab in "Rig", "Gait", "Path", "View", "Plan", "Joints", "Modes", "Pose":
            lab.tab(tab)
            controls = [node for node in lab.walk()
                        if node.getRole() in roles and node.name not in WINDOW_BUTTONS]
            self.assertGreater(len(controls), 30)
            self.assertEqual(len({node.name for node in controls}), len(controls))
            for node in controls:
                self.assertTrue(node.description and not node.name.startswith("Gtk"), node.name)

        # It opens halted, and draws what the command draws of the mech on hills.
        self.assertEqual(lab.text("Time"), "Halted  0.000 s")
        self.write_scene(terrain={"seed": 1, "passes": 40}, walkers=[{"rig": "mech"}])
        picture = lab.picture()
        self.assertGreater(picture.shape[0] * picture.shape[1], 1280 * 720 / 2)
        self.assert_same(picture, self.rendered("scene.json", picture))

        lab.keys("F1")
        self.assertIn("Steer left or right",
                      [node.name for node in lab.walk(lab.find("Shortcuts window"))])


class Simulation(LabTest):
    def test_run_halt_step_and_reset(self):
        lab = self.start()
        standing = lab.picture()
        lab.slide("Speed", 1.5)
        self.assert_same(lab.picture(), standing)
        lab.step(3)
        self.assertEqual(lab.time(), 0.05)

        lab.slide("Animation speed", 5)
        lab.run_for(2)
        walking, halted_at = lab.picture(), lab.time()
        self.assert_differ(walking, standing, 0.05)
        self.assert_same(lab.picture(), walking)
        self.assertEqual(lab.time(), halted_at)

        lab.press("Reset")
        self.assertEqual((lab.time(), lab.value("Speed")), (0, 0))
        self.assert_same(lab.picture(), standing)

        lab.keys("n")
        lab.wait_for_text("Time", "0.017 s")
        lab.keys("p")
        lab.wait_for_text("Time", "Running")
        lab.keys("BackSpace")
        lab.wait_for_text("Time", "Halted  0.000 s")


class Locomotion(LabTest):
    def test_sliders_drive_and_halt_stops(self):
        lab = self.start_scene(passes=0)
        lab.slide("Animation speed", 3)
        lab.slide("Speed", -1)
        lab.run_for(2)
        x, z, heading = place(lab)
        self.assertEqual((x, heading), (0, 0))
        self.assertLess(z, -0.5)

        lab.press("Reset")
        lab.slide("Speed", 1.5)
        lab.slide("Steering", 10)
        lab.run_for(3)
        self.assertTrue(all(value > 0.2 for value in place(lab)), place(lab))

        lab.press("Halt")
        self.assertEqual((lab.value("Speed"), lab.value("Steering")), (0, 0))
        lab.press("Run Simulation")
        lab.wait_for_text("Walker", "Standing")
        lab.run_for(6)  # its last sway takes that long to fall far below a pixel
        stopped = lab.picture()
        lab.run_for(1)
        self.assert_same(lab.picture(), stopped)

    def test_keys_drive_wherever_the_focus_is_but_in_a_text_field(self):
        lab = self.start()
        lab.keys("w", "w", "s", "a", "a", "a", "d")
        lab.wait_for_value("Steering", 10)
        self.assertGreater(lab.value("Speed"), 0)

        lab.click("Step one frame")  # which Space would now press, if it were not the lab's
        lab.wait_for_text("Time", "0.017 s")
        lab.keys("space")
        lab.wait_for_value("Speed", 0)
        lab.keys("S", "d")
        lab.wait_for_value("Steering", -5)
        self.assertEqual(lab.time(), 0.017)
        speed = lab.value("Speed")
        self.assertLess(speed, 0)

        lab.click("Terrain seed")
        lab.keys("w", "space", "7")
        lab.wait_for_text("Terrain seed", "w 7")
        self.assertEqual(lab.value("Speed"), speed)


class Terrain(LabTest):
    def test_passes_and_seeds(self):
        lab = self.start_scene()
        hills = lab.picture()
        lab.slide("Passes", 0)
        self.assertIn("0.0 m high", lab.text("Ground"))
        self.assert_differ(lab.picture(), hills, 0.1)

        lab.slide("Passes", 40)
        seeds = {3}
        for _ in range(2):
            lab.press("Regenerate terrain")
            seeds.add(lab.saved_scene()["terrain"]["seed"])
        self.assertEqual(len(seeds), 3)
        self.assert_differ(lab.picture(), hills, 0.1)

        seed = lab.find("Terrain seed").queryEditableText()
        seed.setTextContents("three")
        lab.press("Regenerate terrain")
        lab.wait_for_text("Message", "“three” is not a whole number")
        seed.setTextContents(" 3 ")
        lab.press("Regenerate terrain")
        lab.press("Regenerate terrain")
        self.assert_same(lab.picture(), hills)

    def test_a_file_is_opened_or_dropped(self):
        self.write_grid("low.asc", [[5, 5, 5]] * 3, cell=10)
        self.write_grid("höhe 2.ASC", [[70, 70, 70]] * 3, cell=10)
        lab = self.start_scene(at=[100, 100])  # which lies off both
        lab.tab("Joints")
        lab.press("Open terrain")
        lab.choose_file("Open a terrain", self.folder / "low.asc")
        lab.wait_for_text("Ground", "low.asc")
        low = lab.position_of("ankle.L")
        self.assert_near(low[1], 5.4, 0.4)

        with subprocess.Popen([os.environ["DRAG_FILE"], self.folder / "höhe 2.ASC"]) as source:
            try:
                lab.drop_from("^drag_file$")
                wait_for(lambda: "höhe" in lab.text("Ground"), "the drop")
            finally:
                source.kill()
        self.assert_near(lab.position_of("ankle.L") - low, [0, 65, 0], 0.002)
        self.assertEqual(lab.saved_scene()["terrain"], {"file": "höhe 2.ASC"})
