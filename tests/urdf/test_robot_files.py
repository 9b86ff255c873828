"""A robot through the command: its CSV, the ground beside it, and its balance."""

import subprocess

import numpy as np

import robots
from harness import AMBLE, CommandTest


class RobotTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("dog.urdf", robots.dog())

    def table(self, flags):
        self.amble(f"bake --rig dog.urdf {flags} -o walk.csv")
        return robots.read_table(self.folder / "walk.csv")

    def read_obj(self, name):
        lines = [line.split() for line in (self.folder / name).read_text().splitlines()]
        vertices = np.array([line[1:] for line in lines if line[0] == "v"], dtype=float)
        return vertices[np.array([line[1:] for line in lines if line[0] == "f"], dtype=int) - 1]


class Trajectory(RobotTest):
    def test_columns_are_named_as_in_the_urdf(self):
        table = self.table("--duration 1")
        names = [joint.get("name") for joint in robots.movable_joints(self.folder / "dog.urdf")]
        self.assertEqual(list(table)[:1 + len(names)], ["time"] + names)
        self.assertCountEqual(robots.feet_of(table), ["FL_foot", "FR_foot", "RL_foot", "RR_foot"])
        np.testing.assert_allclose(table["time"], np.arange(31) / 30, atol=1e-6)

    def test_too_fast_a_walk_is_slowed_with_a_warning_that_gives_the_limits(self):
        limits = self.report("inspect dog.urdf")["limits"]
        said = (f"{limits['speed']:.2f} m/s ahead, {limits['strafe']:.2f} m/s sideways "
                f"and {int(limits['turn'])} deg/s")
        for haste in ({"commands": [{"t": 0, "speed": 50}]}, {"goal": [0, 1], "speed": 50},
                      {"path": [{"at": [0, 1], "speed": 50}]}):
            self.write_scene(walkers=[{"rig": "dog.urdf"} | haste])
            done = subprocess.run([AMBLE, "check", "scene.json"], cwd=self.folder, text=True,
                                  capture_output=True, check=True)
            self.assertIn(f"it is slowed to what its joints allow: {said}", done.stderr)

    def test_it_walks_along_x_and_turns_about_z(self):
        table = self.table("--passes 0 --speed 0.4 --turn 10 --duration 4")
        late = table["time"] > 2
        self.assertAlmostEqual(table["base.qw"][0], 1, places=3)
        self.assertGreater(table["base.x"][-1], 1)
        self.assertGreater(table["base.y"][-1], 0.2)
        self.assertAlmostEqual(table["base.z"].mean(), 0.35, delta=0.1)
        self.assertAlmostEqual(table["base.wz"][late].mean(), np.radians(10), delta=0.02)
        self.assertAlmostEqual(np.hypot(table["base.vx"], table["base.vy"])[late].mean(), 0.4,
                               delta=0.03)
        planted = table["FL_foot.contact"] == 1
        self.assertTrue(0.5 < planted.mean() < 0.95)
        np.testing.assert_allclose(table["FL_foot.z"][planted], 0.022, atol=0.001)

    def test_it_is_smooth_and_within_limits_at_500_frames_a_second(self):
        table = self.table("--speed 0.5 --turn 15 --duration 3 --fps 500")
        self.assertEqual(robots.breaches(self.folder / "dog.urdf", table), [])
        for name in ["FL_hip_joint", "FL_thigh_joint", "RR_calf_joint"]:
            velocity = table[name + ".velocity"]
            self.assertLess(np.abs(np.diff(velocity)).max(), 0.25 * np.abs(velocity).max(), name)
            moved = np.cumsum(velocity[1:] + velocity[:-1]) / 1000
            np.testing.assert_allclose(moved, table[name][1:] - table[name][0], atol=0.002)

    def test_slow_motors_slow_the_walk(self):
        brisk = self.table("--passes 0 --duration 4 --fps 250")
        self.write("dog.urdf", robots.dog(speed=3))
        self.assertNotEqual(robots.breaches(self.folder / "dog.urdf", brisk), [])
        slow = self.table("--passes 0 --duration 4 --fps 250")
        self.assertEqual(robots.breaches(self.folder / "dog.urdf", slow), [])
        self.assertTrue(0.1 < slow["base.x"][-1] < brisk["base.x"][-1])

    def test_a_velocity_limit_that_is_passed_is_reported(self):
        self.write("dog.urdf", robots.dog(speed=3))
        walking = self.report("check --rig dog.urdf")["walkers"][0]["velocity_limit"]
        self.assertLess(walking["percent"], 100)
        pose = {"t": 1, "pose": {"joint": "FL_calf", "angles": [-60, 0, 0], "seconds": 0.1}}
        self.write_scene(walkers=[{"rig": "dog.urdf", "commands": [pose]}])
        figures = self.report("check scene.json")["walkers"][0]["velocity_limit"]
        self.assertEqual(figures["joint"], "FL_calf_joint")
        done = subprocess.run([AMBLE, "bake", "scene.json", "--fps", "60", "-o", "walk.csv"],
                              cwd=self.folder, text=True, capture_output=True, check=True)
        self.assertIn('warning: walk.csv: joint "FL_calf_joint" reaches', done.stderr)
        positions = robots.read_table(self.folder / "walk.csv")["FL_calf_joint"]
        self.assertAlmostEqual(figures["percent"], np.abs(np.diff(positions)).max() * 60 / 3 * 100,
                               delta=0.5)

    def test_a_loop_ends_as_it_starts(self):
        table = self.table("--loop --speed 0.4 --fps 100")
        for name in ["FL_calf_joint", "FL_calf_joint.velocity"]:
            self.assertAlmostEqual(table[name][0], table[name][-1], places=4)

    def test_what_would_not_match_the_urdf_is_refused(self):
        self.assert_refused("bake --rig dog.urdf --height 1 -o walk.csv", "walk.csv", "height")
        self.write_scene(walkers=[{"rig": "human"}, {"rig": "dog.urdf", "at": [2, 0]}])
        self.assert_refused("bake scene.json -o walk.csv", "--walker")
        self.write("dog.urdf.xacro", robots.dog())
        self.assert_refused("check --rig dog.urdf.xacro", "dog.urdf.xacro", "xacro robot.xacro >")


class Ground(RobotTest):
    def test_the_feet_stand_on_the_ground_beside_the_csv(self):
        self.write_grid("slope.asc", [[0.1 * column + 0.05 * row for column in range(9)]
                                      for row in range(9)])
        table = self.table("--terrain slope.asc --speed 0.3 --duration 3 --with-ground")
        corners = self.read_obj("walk.obj").reshape(-1, 3)
        plane = np.linalg.lstsq(np.c_[corners[:, :2], np.ones(len(corners))], corners[:, 2],
                                rcond=None)[0]
        np.testing.assert_allclose(plane, [0.05, 0.1, 0.6], atol=1e-5)
        foot = robots.points(table, "RL_foot.")[table["RL_foot.contact"] == 1]
        np.testing.assert_allclose(foot[:, 2] - foot[:, :2] @ plane[:2] - plane[2], 0.022,
                                   atol=0.001)

    def test_triangles_face_up_and_holes_are_left_out(self):
        self.amble("terrain --samples 5 -o hills.obj")
        a, b, c = self.read_obj("hills.obj").transpose(1, 0, 2)
        np.testing.assert_allclose(np.cross(b - a, c - a)[:, 2], np.ones(32))
        self.write_grid("holed.asc", [[-9999, 0, 0, 0, 0]] + [[0] * 5] * 4)
        self.table("--terrain holed.asc --duration 0.1 --with-ground")
        self.assertEqual(len(self.read_obj("walk.obj")), 30)

    def test_a_level_is_exported_and_never_overwritten(self):
        self.write("floor.obj", "v -4 1 -3\nv -4 1 5\nv 4 1 5\nv 4 1 -3\nf 1 2 3\nf 1 3 4\n")
        self.table("--terrain floor.obj --duration 0.1 --with-ground")
        np.testing.assert_allclose(self.read_obj("walk.obj").max(axis=(0, 1)), [5, 4, 1])
        self.assert_refused("bake --rig dog.urdf --terrain floor.obj --with-ground -o floor.csv",
                            "floor.obj", "one of the inputs")


class Balance(RobotTest):
    def balance(self, flags):
        return self.report(f"check --rig dog.urdf {flags}")["walkers"][0]["balance"]

    def test_the_margin_follows_the_masses(self):
        even = self.balance("--passes 0 --speed 0 --duration 0.1")
        self.assertAlmostEqual(even["mass"], 13.3, places=3)
        self.write("dog.urdf", robots.dog(center="0 0.1 0"))
        lopsided = self.balance("--passes 0 --speed 0 --duration 0.1")
        self.assertAlmostEqual(even["margin"] - lopsided["margin"], 0.1 * 8 / 13.3, delta=0.003)

    def test_a_crawl_keeps_it_positive_where_a_trot_does_not(self):
        self.write("dog.urdf", robots.dog(center="0.08 0.04 0"))
        self.assertLess(self.balance("--gait trot")["margin"], 0)
        crawl = self.balance("--gait crawl --turn 20 --passes 80 --duration 20")
        self.assertGreater(crawl["margin"], 0.01)
        self.assertEqual(crawl["inside_percent"], 100)
        self.assertRegex(self.amble("check --rig dog.urdf --gait crawl").stdout,
                         r"balance margin +\d.*100% of the time\n.*13.3 kg")
