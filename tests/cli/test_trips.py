"""Paths and goals from the command line, and what it says when they go wrong."""

import json
import random
import subprocess

import numpy as np
from harness import AMBLE, PATIENCE, CommandTest

HUMAN = "--rig human --passes 0"
BALL = '<link name="{0}"><collision><geometry><sphere radius="0.02"/></geometry></collision></link>'


class Trips(CommandTest):
    def assert_ends_at(self, bake, place):
        np.testing.assert_allclose(bake.final_hips()[[0, 2]], place, atol=0.08)

    def run_anyway(self, line):
        return subprocess.run([AMBLE, *line.split()], cwd=self.folder, text=True, check=True,
                              capture_output=True, timeout=PATIENCE)

    def warnings_of(self, line):
        return self.run_anyway(line).stderr.splitlines()

    def write_wall(self, length):
        """Across the way from (0, -3) to (0, 3), from the west edge."""
        self.write_grid("wall.asc", [[3 if row == 24 and column < length else 0
                                      for column in range(49)] for row in range(49)], cell=0.25)

    def test_a_scene_walks_its_path_at_its_speed_and_stops(self):
        self.write_scene(duration=14, walkers=[{"rig": "human", "speed": 0.8,
                                                "path": [[0, 4], [4, 4]]}])
        self.assert_ends_at(self.bake("scene.json"), [4, 4])
        (warning,) = self.warnings_of("check scene.json --duration 5")
        self.assertRegex(warning, r"walkers\[0\] \(human\) arrives at 1[01]\.\d s")

    def test_with_no_scene_a_path_sets_the_start_and_the_duration(self):
        bake = self.bake(f"{HUMAN} --path -20,-5;0,-5;0,0")
        self.assert_ends_at(bake, [0, 0])
        self.assertTrue(19 < bake.times[-1] < 24, bake.times[-1])

    def test_an_arrival_time_is_met_or_refused(self):
        self.assertEqual(self.report(f"check {HUMAN} --goal 5,5 --arrive 14.5")["duration"], 16)
        self.assert_refused(f"check {HUMAN} --goal 5,5 --arrive 1", "arrive", "needs about")

    def test_a_wall_blocks_a_path_and_a_goal_leads_round_it(self):
        self.write_wall(30)
        job = "--rig human --terrain wall.asc --at 0,-3"
        (warning,) = self.warnings_of(f"check {job} --path 0,3")
        self.assertIn("is blocked at [0.00, 0.00, -", warning)
        slow = self.run_anyway(f"check {job} --path 0,3 --speed 0.1 --json")
        self.assertGreater(json.loads(slow.stdout)["duration"], 20)
        self.assert_ends_at(self.bake(f"{job} --goal 0,3"), [0, 3])
        self.write_wall(49)
        self.assert_refused(f"bake {job} --goal 0,3 -o none.glb", "no route to [0.00, 3.00]")

    def test_a_path_may_have_spaces_after_its_commas(self):
        plain = self.report(f"check {HUMAN} --path 0,0;0,2;1,0,3")
        for path in "0, 0; 0, 2; 1, 0, 3", " 0 , 0  0,2\n1, 0, 3 ;":
            self.assertEqual(self.report(f"check {HUMAN} --path", path), plain)

    def test_with_no_scene_a_walker_starts_facing_its_goal(self):
        self.write_grid("lane.asc", [[0 if abs(row - 20) < 7 else 2] * 121 for row in range(41)],
                        cell=0.05)
        job = "--rig quadruped --terrain lane.asc --at -2,0 --goal 2,0"
        (walker,) = self.report(f"check {job}")["walkers"]
        self.assertLess(walker["penetration"], 0.01)
        self.assertGreater(walker["travel"], 4 * 3.9)
        (warning,) = self.warnings_of(f"check {job} --heading 0")
        self.assertIn("quadruped is partly inside the ground where it starts", warning)

    def test_a_walker_that_cannot_set_off_is_warned_of(self):
        self.write_wall(49)
        job = "check --rig human --terrain wall.asc --at 0,-0.5 --duration 1"
        (warning,) = self.warnings_of(job)
        self.assertIn("human is blocked where it starts on wall.asc", warning)
        self.assertEqual(self.warnings_of(f"{job} --heading 180"), [])

    def test_a_walker_that_starts_in_a_wall_is_warned_of(self):
        self.write_wall(49)
        job = "check --rig quadruped --terrain wall.asc --at 0,-0.55 --speed -0.5 --duration 1"
        (warning,) = self.warnings_of(job)
        self.assertIn("quadruped is partly inside the ground where it starts", warning)
        self.assertEqual(self.warnings_of(f"{job} --heading 90"), [])

    def test_no_route_from_a_start_that_is_too_rough_says_so(self):
        noise = random.Random(1)
        self.write_grid("spikes.asc", [[round(noise.uniform(0, 0.08), 3) for _ in range(120)]
                                       for _ in range(120)], cell=0.02)
        self.assert_refused("check --rig quadruped --terrain spikes.asc --at -0.4,0 --goal 0.4,0",
                            "too rough at [-0.40", "to set off")

    def test_a_file_in_the_place_of_a_scene_is_told_its_flag(self):
        self.assert_refused("check robot.urdf", "robot.urdf", "put --rig before it")
        self.assert_refused("check Hero.GLB", "put --rig before it, or --terrain")
        self.assert_refused("check yard.obj", "put --terrain before it")

    def test_inspect_gives_a_walkers_floor_and_trip(self):
        self.write_scene(walkers=[{"rig": "human", "at": [1, 2, 3], "path": [[0, 1], [0, 2]]},
                                  {"rig": "human", "goal": [4, 5]}])
        first, second = self.report("inspect scene.json")["walkers"]
        self.assertEqual((first["at"], first["path"], second["goal"]),
                         ([1, 2, 3], [[0, 1], [0, 2]], [4, 5]))
        self.assertRegex(self.amble("inspect scene.json").stdout,
                         r"(?s)at \(1, 2, 3\).*a path of 2 points.*a route to \(4, 5\)")

    def test_an_empty_path_is_called_that(self):
        self.write_scene(walkers=[{"rig": "human", "path": []}])
        self.assert_refused("check scene.json", "walkers[0].path", "an empty list")

    def test_wrong_flags_are_named(self):
        for flags, words in [
            ("--goal 1", '--goal: "1" is not of the form'),
            ("--at 1,nan", "--at"),
            ("--path 0,0;3", '--path: "3" is not a point'),
            ("--path 0,1 --goal 0,1", "one or the other"),
            ("--goal 0,1 --turn 5", "--turn"),
            ("--goal 0,1 --speed -1", "--speed"),
            ("--facing 90", "--facing: it goes with a path or a goal"),
            ("--cell 2", "--cell: it goes with a terrain file"),
            ("--package-path nowhere", "nowhere is not a folder"),
        ]:
            with self.subTest(flags):
                self.assert_refused(f"check {flags}", words)

    def test_a_models_warnings_come_once(self):
        legs = "".join(
            f'<link name="thigh{side}"/><link name="shin{side}"/>' + BALL.format(f"foot{side}")
            + joint(f"hip{side}", "base", f"thigh{side}", f"{x} {y} 0")
            + joint(f"knee{side}", f"thigh{side}", f"shin{side}", "0 0 -0.2")
            + joint(f"ankle{side}", f"shin{side}", f"foot{side}", "0 0 -0.2", "fixed")
            for side, (x, y) in enumerate([(0.2, 0.1), (0.2, -0.1), (-0.2, 0.1), (-0.2, -0.1)]))
        self.write("dog.urdf", '<robot name="dog"><link name="base"><visual><geometry><mesh '
                   f'filename="package://dog/gone.stl"/></geometry></visual></link>{legs}</robot>')
        self.write_scene(duration=0.1, walkers=[{"rig": "dog.urdf"},
                                                {"rig": "dog.urdf", "at": [2, 0]}])
        warnings = self.warnings_of("check scene.json")
        self.assertEqual(sum("gone.stl" in line for line in warnings), 1, warnings)
        self.assertEqual(len(warnings), len(set(warnings)))


def joint(name, parent, child, place, kind="revolute"):
    return (f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
            f'<origin xyz="{place}"/><axis xyz="0 1 0"/>'
            '<limit lower="-2.5" upper="2.5" effort="10" velocity="30"/></joint>')
