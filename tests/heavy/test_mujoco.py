"""Gives robots' CSVs to MuJoCo, which must put the feet where amble says that they are."""

import csv
import os
import subprocess
import sys
import tempfile
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(TESTS / "urdf"))
import robots  # noqa: E402

AMBLE = os.path.abspath(os.environ["AMBLE"])
CORPUS = Path(os.environ.get("AMBLE_CORPUS", TESTS.parent.parent / "shared/corpus"))
TOLERANCE = 1e-4  # metres
POSE = ["base." + name for name in ["x", "y", "z", "qw", "qx", "qy", "qz"]]


def for_mujoco(urdf, path):
    """The same robot with no shapes, floating in the world."""
    robot = ElementTree.parse(urdf).getroot()
    for link in robot.findall("link"):
        for shape in link.findall("visual") + link.findall("collision"):
            link.remove(shape)
    for other in [child for child in robot if child.tag not in ("link", "joint")]:
        robot.remove(other)
    children = {joint.find("child").get("link") for joint in robot.findall("joint")}
    (base,) = {link.get("name") for link in robot.findall("link")} - children
    robot.extend(ElementTree.fromstring(
        '<more><mujoco><compiler fusestatic="false" balanceinertia="true" boundmass="1e-6" '
        'boundinertia="1e-6"/></mujoco><link name="world"/><joint name="floating" type="floating">'
        f'<parent link="world"/><child link="{base}"/></joint></more>'))
    ElementTree.ElementTree(robot).write(path, encoding="utf-8")


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def is_over(center, feet):
    """Whether the centre is inside the feet's hull: then no foot has all the rest to one side."""
    ways = feet - center
    return all(cross(way, ways).max() > 0 > cross(way, ways).min() for way in ways)


class InMujoco(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run(["cc", "-O1", TESTS / "heavy/mujoco_pose.c", "-lmujoco", "-o",
                        cls.folder / "pose"], check=True)

    def bake(self, urdf, flags):
        subprocess.run([AMBLE, "bake", "--rig", urdf, *flags.split(), "-o", "walk.csv"],
                       cwd=self.folder, check=True, stderr=subprocess.DEVNULL)
        return robots.read_table(self.folder / "walk.csv")

    def pose(self, urdf, table):
        """For each frame: the centre of mass, then each foot."""
        for_mujoco(urdf, self.folder / "bare.urdf")
        joints = [joint.get("name") for joint in robots.movable_joints(urdf)]
        rows = np.stack([table[name] for name in POSE + joints], axis=1)
        done = subprocess.run([self.folder / "pose", self.folder / "bare.urdf", *joints, "--",
                               *robots.feet_of(table)], input=rows.tobytes(),
                              stdout=subprocess.PIPE, cwd=self.folder, check=True)
        return np.frombuffer(done.stdout).reshape(len(rows), -1, 3)

    def check_walk(self, urdf):
        table = self.bake(urdf, "--turn 12 --duration 6 --fps 500")
        feet = np.stack([robots.points(table, foot + ".") for foot in robots.feet_of(table)], 1)
        miss = np.linalg.norm(self.pose(urdf, table)[:, 1:] - feet, axis=2).max()
        print(f"{urdf.name}: the feet agree within {miss * 1000:.4f} mm")
        self.assertLess(miss, TOLERANCE)
        self.assertGreater(np.linalg.norm(feet[-1] - feet[0], axis=1).min(), 0.1)
        self.assertEqual(robots.breaches(urdf, table), [])
        return robots.feet_of(table)

    def check_crawl(self, urdf):
        table = self.bake(urdf, "--gait crawl --turn 12 --duration 10 --fps 60")
        names = robots.feet_of(table)
        tips = np.stack([robots.points(table, foot + ".tip_") for foot in names], axis=1)
        planted = np.stack([table[foot + ".contact"] == 1 for foot in names], axis=1)
        self.assertEqual(planted.sum(axis=1).min(), len(names) - 1)
        for center, feet, down in zip(self.pose(urdf, table)[:, 0], tips, planted):
            self.assertTrue(is_over(center[:2], feet[down, :2]))
        self.assertEqual(robots.breaches(urdf, table), [])

    def check(self, urdf):
        feet = self.check_walk(urdf)
        if len(feet) >= 4:
            self.check_crawl(urdf)
        return feet

    def test_generated_robots(self):
        for make, legs in [(robots.dog, 4), (robots.biped, 2), (robots.insect, 6)]:
            with self.subTest(make.__name__):
                urdf = self.folder / f"{make.__name__}.urdf"
                urdf.write_text(make())
                self.assertEqual(len(self.check(urdf)), legs)

    @unittest.skipUnless(CORPUS.is_dir(), "no corpus of real robots lies beside the checkout")
    def test_real_robots(self):
        with open(CORPUS / "rigs.tsv", newline="") as listing:
            rigs = [rig for rig in csv.DictReader(listing, delimiter="\t")
                    if rig["path"].endswith(".urdf")]
        self.assertTrue(rigs)
        for rig in rigs:
            with self.subTest(rig["path"]):
                self.assertCountEqual(self.check(CORPUS.resolve() / rig["path"]),
                                      rig["feet"].split(","))


if __name__ == "__main__":
    unittest.main()
