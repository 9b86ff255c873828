"""Other people's programs read amble's bakes: Blender, three.js and Khronos's validator.

amble's own poses are taken from its CSV, which tests/bake holds to the world's matrices. It needs
`npm ci --prefix tests/io`.
"""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parent.parent
os.environ["AMBLE"] = os.path.abspath(os.environ["AMBLE"])
sys.path.insert(0, str(TESTS / "cli"))

from harness import CommandTest  # noqa: E402
from motion import Bvh, Table  # noqa: E402
from puppet import write_puppet  # noqa: E402

MILLIMETRE = 1e-3
WALKS = ["--rig mech --turn 20", "--rig human --speed 4 --turn 70 --fps 23.976 --passes 0",
         "--rig robot --height 0.6 --at 5,-3 --heading 120", "--rig quadruped --gait trot --fps 60",
         "--rig hexapod --speed 0 --turn -80 --fps 30000/1001", "--rig human --loop --turn 30",
         "--rig puppet.gltf --height 1.5 --turn -40", "--rig puppet.gltf --clip run --in-place"]


class Bakes(CommandTest):
    def setUp(self):
        super().setUp()
        write_puppet(self.folder / "puppet.gltf")

    def run_tool(self, *command):
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def bake_walks(self, extension):
        """Writes jobs.json, and gives for each job the places that it should find."""
        jobs, wanted = [], []
        for index, walk in enumerate(WALKS):
            path = self.folder / f"{index}.{extension}"
            self.amble(f"bake {walk} --duration 4 -o {path.name}")
            self.amble(f"bake {walk} --duration 4 -o poses.csv")
            table = Table(self.folder / "poses.csv")
            frames = list(range(0, len(table.times), 3))
            jobs.append({"path": str(path), "clip": "run" if "--clip" in walk else "amble",
                         "frames": frames, "times": list(table.times[frames])})
            # A BVH leaves out the nodes that are not of the skeleton, and Blender moves a skin's.
            names = Bvh(path).world.keys() if extension == "bvh" else table.bones
            wanted.append({name: table.places(name)[frames] for name in names if name != "Body"})
        self.write("jobs.json", json.dumps(jobs))
        return wanted

    def assert_placed(self, program, found, wanted):
        worst = 0
        for walk, places, poses in zip(WALKS, found, wanted, strict=True):
            self.assertGreater(len(poses), 10)
            for name, pose in poses.items():
                miss = np.linalg.norm(places[name] - pose, axis=1).max()
                self.assertLess(miss, MILLIMETRE, f"{walk}: {name}")
                worst = max(worst, miss)
        print(f"{program}: every joint within {worst / MILLIMETRE:.3f} mm", file=sys.stderr)

    def check_blender(self, extension):
        wanted = self.bake_walks(extension)
        self.run_tool("blender", "--background", "--factory-startup", "--python-exit-code", "1",
                      "--python", TESTS / "heavy/blender_poses.py", "--", "jobs.json", "found.json")
        found = json.loads((self.folder / "found.json").read_text())
        self.assert_placed(f"Blender, {extension}", found, wanted)

    def test_blender_plays_a_glb(self):
        self.check_blender("glb")

    def test_blender_plays_a_bvh(self):
        self.check_blender("bvh")

    def test_three_js_plays_a_glb(self):
        wanted = self.bake_walks("glb")
        found = json.loads(self.run_tool("node", TESTS / "io/three_poses.mjs", "jobs.json"))
        self.assert_placed("three.js", found, wanted)

    def test_every_kind_of_bake_is_valid_gltf(self):
        self.write("room.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3\nf 1 3 4\n")
        self.write_scene(walkers=[{"rig": "puppet.gltf"}, {"rig": "puppet.gltf", "at": [2, 0]},
                                  {"rig": "mech", "at": [-6, 0]}])
        kinds = WALKS + [
            "--rig quadruped --set", "--rig puppet.gltf --set --in-place --keep-clips",
            "--rig human --loop --speed 0", "--rig robot --fps 500", "--duration 0.001",
            "scene.json --speed 1 --keep-clips", "scene.json --in-place --walker 1",
            "--rig human --terrain course --with-ground", "--terrain room.obj --with-ground"]
        (self.folder / "bakes").mkdir()
        for index, kind in enumerate(kinds):
            self.amble(f"bake {kind} -o bakes/{index}.glb")
        report = self.run_tool("node", TESTS / "io/validate.mjs", "bakes")
        self.assertIn(f"{len(kinds)} bakes validated, 0 errors", report)


if __name__ == "__main__":
    unittest.main()
