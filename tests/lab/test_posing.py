"""The Posture and aim group, and the hierarchy with its sine walk and army."""
import math

import numpy as np
import pyatspi

from desktop import LabTest, numbers, wait_for

KEYED_JOINTS = ["torso", "shoulder.L", "shoulder.R", "elbow.L", "elbow.R", "hip.L", "hip.R",
                "knee.L", "knee.R", "head"]


def commands_of(scene, kind):
    return [command[kind] for command in scene["walkers"][0]["commands"] if kind in command]


class Posture(LabTest):
    def test_sliders_pose_at_once_within_limits_and_while_walking(self):
        lab = self.start_scene()
        before = lab.picture()
        lab.slide("Torso twist", 20)
        lab.slide("Torso twist", 45)
        lab.slide("Torso pitch", 10)
        lab.slide("Left arm raise", 60)
        lab.slide("Right arm spread", 30)
        lab.slide("Launcher pitch", 1000)
        posed = lab.picture()
        self.assert_differ(posed, before, 0.02)
        poses = commands_of(lab.saved_scene(), "pose")
        self.assertEqual([pose["joint"] for pose in poses],
                         ["torso", "shoulder.L", "shoulder.R", "launcher"])
        self.assert_near([poses[0]["angles"][:2], poses[1]["angles"][:2]], [[10, 45], [-60, 0]], 1)
        self.assertEqual(poses[3]["angles"][0], -lab.limits("Launcher pitch")[1])
        self.assert_same(posed, self.rendered("scene.json", posed))

        lab.slide("Speed", 1.5)
        lab.press("Run Simulation")
        lab.slide("Torso twist", -30)
        lab.tab("Joints")
        lab.pick("torso")
        wait_for(lambda: lab.matrix("Matrix torso rotation")[0, 0] == 0.87, "the twist")
        lab.press("Reset")
        lab.pick_none()
        lab.tab("Pose")
        lab.press("Release all")
        self.assert_same(lab.picture(), before)

    def test_a_click_aims_and_shots_leave_marks_at_the_target(self):
        lab = self.start_scene(passes=0, heading=180)
        lab.tab("View")
        lab.slide("Zoom", 0.3)
        lab.slide("Elevation", 40)
        lab.tab("Pose")
        across, down = 0.7, 0.25
        lab.click("3D view", across, down)
        lab.wait_for_text("Target", " m")
        (aim,) = commands_of(lab.saved_scene(), "aim")
        x, y, z = aim["target"]
        self.assert_near(y, 0, 0.001)
        bearing = math.remainder(math.degrees(math.atan2(x, z)) - 180, 360)
        self.assert_near(lab.value("Torso twist"), bearing, 5)

        aimed = lab.picture()
        lab.keys("f")
        lab.wait_for_text("Shots", "3 fired, 0 marks")
        lab.tab("Joints")
        at_rest = lab.position_of("elbow.L")
        lab.step(5)
        self.assertGreater(np.linalg.norm(lab.position_of("elbow.L") - at_rest), 0.05)
        lab.run_for(1.5)
        self.assert_near(lab.position_of("elbow.L"), at_rest, 0.002)
        lab.pick_none()
        lab.tab("Pose")
        self.assertEqual(lab.text("Shots"), "3 fired, 3 marks")
        rows, columns = np.nonzero((aimed - lab.picture()).max(axis=2) > 40)
        self.assert_near([np.median(columns) / aimed.shape[1], np.median(rows) / aimed.shape[0]],
                         [across, down], 0.03)


class Hierarchy(LabTest):
    def test_keys_pick_and_turn_the_joints_of_each_biped(self):
        lab = self.start("robot")
        lab.tab("Joints")
        for key, joint in enumerate(KEYED_JOINTS):
            lab.keys(key)
            wait_for(lambda: lab.text("Picked joint") == joint, joint)
        picked = lab.picture()
        lab.keys("Right", "Right", "Right", "Right", "Left")
        lab.wait_for_value("Angle Y", 15)
        self.assert_differ(lab.picture(), picked)
        self.assert_near(lab.matrix("Matrix head rotation")[0, 2], math.sin(math.radians(15)), 0.01)

        for body in "Human", "Mech":
            lab.tab("Pose")
            lab.press(body)
            lab.tab("Joints")
            lab.keys(8)
            lab.wait_for_text("Picked joint", "knee.R")
            lab.keys(1, "Left")
            lab.wait_for_text("Picked joint", "shoulder.L, posed")
        lab.keys(9)
        lab.wait_for_text("Message", "The mech has no head")

    def test_a_posed_leg_leaves_the_gait_until_it_is_released(self):
        lab = self.start_scene("robot", commands=[{"t": 0, "speed": 1}])
        lab.tab("Joints")
        lab.pick("hip.L")
        lab.slide("Angle X", -80)
        lab.pick("knee.L")

        def knee_bends():
            seen = set()
            for _ in range(4):
                lab.step(12)
                seen.add(lab.value("Angle X"))
            return seen
        self.assertEqual(len(knee_bends()), 1)
        lab.press("Release joint")
        self.assertGreater(len(knee_bends()), 1)

    def test_the_tree_the_view_and_the_matrix_stack_agree(self):
        lab = self.start_scene("robot", at=[3, 4], heading=30)
        lab.tab("Joints")
        joints = [row.name for row in lab.find("Joint tree")]
        self.assertLessEqual(set(KEYED_JOINTS), set(joints))
        plain = lab.picture()
        lab.click("3D view", 0.5, 0.4)
        lab.wait_for_text("Picked joint", "torso")
        self.assertTrue(lab.has_state("torso", pyatspi.STATE_SELECTED))
        with_torso = (np.abs(lab.picture() - plain).max(axis=2) > 12)
        lab.pick("elbow.L")
        with_elbow = (np.abs(lab.picture() - plain).max(axis=2) > 12)
        self.assertGreater(with_torso.sum(), 3 * with_elbow.sum())
        self.assertGreater(with_torso[with_elbow].mean(), 0.95)

        product = np.identity(4)
        levels = [f"{joint} {factor}" for joint in ["pelvis", "torso", "shoulder.L", "elbow.L"]
                  for factor in ["attachment", "rotation"]]
        for name in ["view", "placement", *levels]:
            shown = lab.matrix(f"Product after {name}")
            self.assert_near(product @ lab.matrix(f"Matrix {name}"), shown, 0.03)
            product = shown

        # The elbow carries no joint, so it and then its shoulder come off the stack.
        moves = []
        for _ in range(3):
            lab.press("Next push or pop")
            moves.append(lab.text("Stack step").split(" · ")[:2])
        self.assertEqual(moves, [["pop elbow.L", "depth 3"], ["pop shoulder.L", "depth 2"],
                                 ["push shoulder.R", "depth 3"]])
        lab.press("Previous push or pop")
        self.assertEqual(lab.text("Picked joint"), "torso")

    def test_an_edit_carries_all_below_it(self):
        lab = self.start_scene("robot")
        lab.tab("Joints")
        shoulder, elbow = lab.position_of("shoulder.L"), lab.position_of("elbow.L")
        other = lab.position_of("elbow.R")
        lab.pick("shoulder.L")
        lab.slide("Translation Y", 0.3)
        lab.slide("Rotation Z", 90)
        lab.slide("Scale Y", 2)
        moved = lab.position_of("shoulder.L")
        arm = lab.position_of("elbow.L") - moved
        self.assert_near(np.linalg.norm(moved - shoulder), 0.3, 0.003)
        self.assert_near(np.linalg.norm(arm), 2 * np.linalg.norm(elbow - shoulder), 0.02)
        self.assertGreater(arm[0], 0.9 * np.linalg.norm(arm))
        self.assert_near(lab.position_of("elbow.R"), other, 0.001)
        (edit,) = commands_of(lab.saved_scene(), "edit")
        self.assert_near([edit["translation"], edit["rotation"], edit["scale"]],
                         [[0, 0.3, 0], [0, 0, 90], [1, 2, 1]], 1e-6)

        lab.pick("shoulder.L")
        lab.press("Undo edit")
        self.assert_near(lab.position_of("elbow.L"), elbow, 0.001)


class Modes(LabTest):
    def test_the_sine_walk_follows_its_formula_and_slides(self):
        lab = self.start_scene("robot", passes=0)
        lab.tab("Modes")
        lab.press("Sine walk")
        lab.step(20)

        def assert_hips(swing, rate, offset):
            lab.tab("Joints")
            for joint, side in ("hip.L", 1), ("hip.R", -1):
                lab.pick(joint)
                forward = side * swing * math.sin(rate * 20 / 60) + offset
                self.assert_near(-lab.value("Angle X"), forward, 0.51)
            lab.tab("Modes")
        assert_hips(35, 3, 10)
        for name, value in ("Swing", 25), ("Rate", 5), ("Offset", 0):
            lab.slide(name, value)
        assert_hips(25, 5, 0)

        alone = lab.picture()
        lab.press("Side by side")
        lab.slide("Speed", 1)
        lab.slide("Animation speed", 4)
        lab.run_for(4)
        self.assert_differ(lab.picture(), alone, 0.05)
        planned, sine = (numbers(lab.text(name))[1] for name in ["Planned slide", "Sine slide"])
        self.assertGreater(sine, max(5 * planned, 0.1))

    def test_an_army_shares_its_meshes_and_draw_calls(self):
        lab = self.start_scene("robot")
        lab.tab("Modes")
        costs, pictures = [], []
        for count in 1, 10000:
            lab.slide("Army", count)
            pictures.append(lab.picture())
            costs.append(numbers(lab.text("Drawing cost")))
        self.assert_differ(*pictures, 0.2)
        self.assertEqual(costs[0][0], costs[1][0])
        self.assertLess(costs[1][1], 1000)
        lab.flip("In step")
        lab.flip("Avoidance")
        lab.run_for(0.2)
        for name in "Step time", "Draw time":
            self.assertGreater(numbers(lab.text(name))[0], 0)
        scene = lab.saved_scene()
        self.assertEqual(scene["walkers"][0]["group"], {"count": 10000, "in_step": True})
        self.assertTrue(scene["avoidance"])
