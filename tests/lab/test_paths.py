"""Sending the walker somewhere with the mouse, and the card of exports."""
import json

import numpy as np

from desktop import LabTest, numbers, wait_for
from harness import Bake

LEFT, RIGHT, FAR = (0.2, 0.6), (0.8, 0.6), (0.8, 0.3)


class Paths(LabTest):
    def start_above(self):
        self.write_scene(camera={"azimuth": 0, "elevation": 60, "zoom": 0.3})
        return self.start("scene.json")

    def saved_path(self, lab):
        points = lab.saved_scene()["walkers"][0].get("path", [])
        return np.array([point["at"] if "at" in point else point for point in points])

    def test_a_right_click_walks_there(self):
        lab = self.start_above()
        lab.tab("Path")
        lab.slide("Animation speed", 5)
        lab.right_click(*RIGHT)
        lab.wait_for_text("Trip progress", "Arrived")
        lab.press("Halt Simulation")
        goal = lab.saved_scene()["walkers"][0]["goal"]
        self.assertGreater(goal[0], 1)
        self.assert_near(numbers(lab.text("Walker"))[-3:-1], goal, 0.15)

    def test_points_are_added_dragged_and_removed(self):
        lab = self.start_above()
        lab.press("Click to draw")
        for count, spot in enumerate([LEFT, RIGHT], 1):
            lab.click("3D view", *spot)
            lab.wait_for_text("Trip", f"{count} point")
        left, right = self.saved_path(lab)
        self.assert_near(left, right * [-1, 1], 0.05)

        lab.click("3D view", 0.65, 0.6)  # on the line between them
        lab.wait_for_text("Picked point", "2 of 3")
        before = lab.text("Picked point")
        lab.drag_between((0.65, 0.6), FAR)
        wait_for(lambda: lab.text("Picked point") != before, "the drag")
        lab.slide("Pause", 1.5)
        lab.right_click(*LEFT)
        lab.wait_for_text("Trip", "2 points")
        far, last = self.saved_path(lab)
        self.assertLess(far[1], right[1] - 1)
        self.assert_near(last, right, 0)
        self.assertEqual(lab.saved_scene()["walkers"][0]["path"][0]["pause"], 1.5)
        self.assert_near(self.bake("scene.json").final_hips()[[0, 2]], right, 0.15)

        lab.press("Next point")
        lab.tab("Joints")
        lab.pick("hip.L")
        lab.slide("Angle X", -20)
        lab.keys("Delete")  # which is now for the joint, and not the point
        wait_for(lambda: lab.text("Picked joint") == "hip.L", "the joint's release")
        lab.tab("Path")
        self.assertIn("2 points", lab.text("Trip"))

        lab.press("Next point")
        lab.keys("Delete")
        lab.wait_for_text("Trip", "1 point")
        lab.press("Clear path")
        lab.wait_for_text("Trip", "No path")

    def test_a_path_that_is_not_saved_is_not_dropped_unasked(self):
        self.write("room.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3\nf 1 3 4\n")
        lab = self.start()
        lab.press("Click to draw")
        lab.click("3D view", 0.2, 0.8)
        lab.wait_for_text("Trip", "1 point")
        lab.slide("Passes", 10)
        self.assertFalse(lab.shows("Unsaved work"))
        for button in "Exit", "Stairs ground":
            lab.press(button)
            self.assertTrue(lab.shows("Unsaved work"), button)
            lab.press("Cancel")
            self.assertIn("1 point", lab.text("Trip"))
        lab.press("Open terrain")
        lab.choose_file("Open a terrain", self.folder / "room.obj")
        lab.press("Save first")
        lab.choose_file("Save the scene", "drawn")
        lab.wait_for_text("Ground", "room.obj")
        self.assertEqual(len(json.loads(self.files()["drawn.json"])["walkers"][0]["path"]), 1)


class Exports(LabTest):
    def export(self, lab, name, *choices):
        for button in "More exports", *choices, "Export as chosen":
            lab.press(button)
        lab.choose_file("Export the walk", name.split(".")[0])
        lab.wait_for_text("Message", f"Exported {name}")
        lab.known = {}
        return self.folder / name

    def test_each_format_and_motion(self):
        lab = self.start_scene("human", passes=0)
        lab.slide("Speed", 1)
        loop = Bake(self.export(lab, "loop.glb", "One loop", "In place"))
        for keys in loop.tracks.values():
            self.assert_near(keys[0], keys[-1], 1e-4)
        bvh = self.export(lab, "walk.bvh", "BVH format", "Whole walk", "25 frames a second")
        self.assertRegex(bvh.read_text(), r"(?s)^HIERARCHY.*Frames: 51\n")
        table = self.export(lab, "walk.csv", "CSV format")
        self.assertEqual(len(table.read_text().splitlines()), 52)
        footfalls = self.export(lab, "steps.json", "Footfalls format", "Full set")
        self.assertIn("run", [clip["name"] for clip in json.loads(footfalls.read_text())["clips"]])
