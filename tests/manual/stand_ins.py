"""Makes the files that the manual's commands name, where a reader would have their own."""

import json
import sys

import numpy as np
from pages import ROOT
from PIL import Image

sys.path += [str(ROOT / "tests/asset"), str(ROOT / "tests/cli")]
import characters  # noqa: E402
import dummies  # noqa: E402


def make_bodies(folder):
    (folder / "suit.png").write_bytes(characters.picture())
    for name in "hero.glb", "Fox.glb":
        (folder / name).write_bytes(characters.glb(*characters.gltf()))
    (folder / "hero.fbx").write_text(characters.fbx())
    (folder / "robot.urdf").write_text(dummies.dog().replace(
        '<mesh filename="package://dog_parts/mast.obj"/>', '<sphere radius="0.03"/>'))


def floor():
    """A GLB of one triangle."""
    corners = np.array([(-60, 0, -40), (0, 0, 80), (60, 0, -40)], "<f4")
    return characters.glb({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "bufferViews": [{"buffer": 0, "byteLength": corners.nbytes}],
        "buffers": [{"byteLength": corners.nbytes}]}, corners.tobytes())


def make_grounds(folder):
    rolling = np.sin(np.linspace(0, 3, 400)) * np.ones((400, 1))
    for name in "valley.tif", "dem.tif", "country.tif":
        Image.fromarray(rolling.astype(np.float32)).save(folder / name)
    Image.new("L", (600, 600), 100).save(folder / "yard.png")
    for name in "level.glb", "castle.glb":
        (folder / name).write_bytes(floor())


def make(folder):
    make_bodies(folder)
    make_grounds(folder)
    walkers = [{"rig": rig, "at": [4 * i, 0], "commands": [{"t": 0, "speed": 0.8}]}
               for i, rig in enumerate(["human", "robot", "quadruped"])]
    (folder / "scene.json").write_text(json.dumps({"walkers": walkers}))
    for name in "scenes", "examples":
        (folder / name).symlink_to(ROOT / name)
