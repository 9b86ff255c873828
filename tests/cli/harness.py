"""Runs the real command in an empty folder, and reads the GLBs that it bakes."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

AMBLE = os.environ["AMBLE"]
PATIENCE = 120  # seconds; only a hang takes this long


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def amble(self, line, *words, status=0, **options):
        """`line` is split at spaces, and `words` follow it as they are."""
        done = subprocess.run([AMBLE, *line.split(), *words], cwd=self.folder, text=True,
                              capture_output=True, timeout=PATIENCE, **options)
        self.assertEqual(done.returncode, status, f"{line} {words}: {done.stderr}")
        if status == 0:
            self.assertEqual(done.stderr, "")
        return done

    def report(self, line, *words):
        return json.loads(self.amble(line, *words, "--json").stdout)

    def assert_refused(self, line, *mentions, status=1, **options):
        """It fails with one line that says all of `mentions`, and leaves every file as it was."""
        before = self.files()
        done = self.amble(line, status=status, **options)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"\Aamble: [^\n]+\n\Z")
        for mention in mentions:
            self.assertIn(mention, done.stderr)
        self.assertEqual(self.files(), before)

    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in self.folder.rglob("*") if path.is_file()}

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def write_scene(self, name="scene.json", **fields):
        scene = {"version": 1, "duration": 4, "terrain": {"seed": 1, "passes": 0},
                 "walkers": [{"rig": "human"}]}
        self.write(name, json.dumps(scene | fields))

    def write_grid(self, name, rows, cell=1):
        header = (f"ncols {len(rows[0])}\nnrows {len(rows)}\nxllcorner 0\nyllcorner 0\n"
                  f"cellsize {cell}\nNODATA_value -9999\n")
        self.write(name, header + "".join(" ".join(map(str, row)) + "\n" for row in rows))

    def bake(self, line):
        self.amble(f"bake {line} -o baked.glb")
        return Bake(self.folder / "baked.glb")


def rotate(quaternion, point):
    axis, w = np.array(quaternion[:3]), quaternion[3]
    return point + 2 * np.cross(axis, np.cross(axis, point) + w * point)


class Bake:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.binary = data[28 + length:]
        self.parents = {child: index for index, node in enumerate(self.json["nodes"])
                        for child in node.get("children", [])}
        (animation,) = self.json["animations"]
        self.times = self.floats(animation["samplers"][0]["input"])[:, 0]
        self.tracks = {(channel["target"]["node"], channel["target"]["path"]):
                       self.floats(animation["samplers"][channel["sampler"]]["output"])
                       for channel in animation["channels"]}

    def floats(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        values = np.frombuffer(self.binary, "<f4", accessor["count"] * width, start)
        return values.reshape(-1, width).astype(float)

    def final_position(self, index):
        point = np.zeros(3)
        while index is not None:
            node = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
            node |= self.json["nodes"][index]
            node |= {path: keys[-1] for (target, path), keys in self.tracks.items()
                     if target == index}
            point = rotate(node["rotation"], point * node["scale"]) + node["translation"]
            index = self.parents.get(index)
        return point

    def legs(self):
        return self.json["extras"]["amble"]["walkers"][0]["legs"]

    def final_feet(self):
        return np.array([self.final_position(leg["foot"]) for leg in self.legs()])

    def final_hips(self):
        return np.mean([self.final_position(leg["joints"][0]) for leg in self.legs()], axis=0)
