import json
from xml.etree import ElementTree

import numpy as np
from harness import CommandTest

SVG = "{http://www.w3.org/2000/svg}"


class Check(CommandTest):
    def test_a_walk_moves_its_feet_without_sliding_them(self):
        (walker,) = self.report("check --rig human --speed 1 --duration 5")["walkers"]
        self.assertGreater(walker["travel"], 2 * 4)
        self.assertLess(walker["slide_percent"], 1)
        self.assertLess(walker["penetration"], 0.01)
        self.assertGreater(walker["joint_speed"], 100)
        self.assertFalse(walker["blocked"])
        text = self.amble("check --rig human --speed 1 --duration 5").stdout
        self.assertIn(f"{walker['joint_speed']:.0f} deg/s, at {walker['fastest_joint']}", text)

    def test_each_walker_is_measured_from_its_own_poses(self):
        sink = {"t": 1, "edit": {"joint": "ankle.L", "translation": [0, -0.05, 0]}}
        self.write_scene(walkers=[{"rig": "human"},
                                  {"rig": "human", "at": [3, 0], "commands": [sink]}])
        standing, sunk = self.report("check scene.json")["walkers"]
        self.assertLess(standing["penetration"], 0.002)
        self.assertAlmostEqual(sunk["penetration"], 0.05, delta=0.005)

    def test_the_edge_blocks_a_walker(self):
        self.write_grid("small.asc", [[0] * 9] * 9)
        line = "check --rig human --speed 1 --terrain small.asc"
        (walker,) = self.report(line)["walkers"]
        self.assertTrue(walker["blocked"])
        self.assertAlmostEqual(walker["blocked_at"], 3.5, delta=2)
        self.assertRegex(self.amble(line).stdout, r"blocked +yes")

    def test_the_chart_has_a_bar_for_each_stance_and_a_curve_for_each_joint(self):
        self.write_scene(walkers=[{"rig": "mech", "at": [9, 0]},
                                  {"rig": "human", "commands": [{"t": 1, "speed": 1}]}])
        self.amble("check scene.json --svg walk.svg --walker 1")
        self.amble("bake scene.json --walker 1 -o steps.json")
        (clip,) = json.loads((self.folder / "steps.json").read_text())["clips"]
        page = ElementTree.parse(self.folder / "walk.svg").getroot()
        plot = page.find(f"{SVG}rect[@class='plot']")
        left, per_second = float(plot.get("x")), float(plot.get("width")) / 4
        rows = page.findall(f"{SVG}g")
        self.assertEqual([row.find(f"{SVG}text").text for row in rows], ["ankle.L", "ankle.R"])
        for leg, row in enumerate(rows):
            starts = [(float(bar.get("x")) - left) / per_second for bar in row.iter(f"{SVG}rect")]
            landings = [event["time"] for event in clip["events"]
                        if event["leg"] == leg and event["kind"] == "footfall"]
            self.assertGreater(len(landings), 1)
            np.testing.assert_allclose(starts, [0, *landings], atol=1e-3)
        curves = page.findall(f"{SVG}polyline")
        self.assertEqual(len(curves), 6)
        for curve in curves:
            heights = [float(point.split(",")[1]) for point in curve.get("points").split()]
            self.assertEqual(len(heights), 241)
            self.assertGreater(np.ptp(heights), 40)

    def test_a_chart_that_cannot_be_drawn_is_refused(self):
        self.assert_refused("check --svg walk.png", "walk.png", ".svg")
        self.assert_refused("check --duration 1 --svg nowhere/walk.svg", "nowhere/walk.svg")
        self.assert_refused("check --svg walk.svg --walker 1", "--walker")
        self.assert_refused("check --walker 0", "--svg")
