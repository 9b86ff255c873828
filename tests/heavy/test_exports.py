"""One character, as Blender exports it in each format, must walk alike and bake to valid glTF."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

TESTS = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(TESTS / "asset"))
import characters  # noqa: E402
from skinning import Glb  # noqa: E402

AMBLE = os.path.abspath(os.environ["AMBLE"])
EXPORTS = ["binary.fbx", "z_up.fbx", "person.dae", "apart.gltf", "stray.fbx"]
EXPORT = """
from os.path import abspath
import bpy, numpy
vars(numpy).setdefault("bool", bool)  # which Debian 12's glTF add-on still uses
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=abspath("plain.glb"), guess_original_bind_pose=False)
embedded = {"path_mode": "COPY", "embed_textures": True}
bpy.ops.export_scene.fbx(filepath=abspath("binary.fbx"), **embedded)
bpy.ops.export_scene.fbx(filepath=abspath("z_up.fbx"), axis_up="Z", axis_forward="Y",
                         add_leaf_bones=False, apply_scale_options="FBX_SCALE_ALL", **embedded)
bpy.ops.export_scene.gltf(filepath=abspath("apart.gltf"), export_format="GLTF_SEPARATE")
if bpy.app.version < (4, 0, 0):  # Debian's later ones have no COLLADA
    bpy.ops.wm.collada_export(filepath=abspath("person.dae"))
bpy.ops.mesh.primitive_ico_sphere_add()  # like the one that Blender 4 and later show bones by
bpy.ops.export_scene.fbx(filepath=abspath("stray.fbx"), **embedded)
"""


class Exports(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        document, buffer = characters.gltf()
        (cls.folder / "suit.png").write_bytes(characters.picture())
        (cls.folder / "person.glb").write_bytes(characters.glb(document, buffer))
        # Blender exports only a texture that feeds the colour directly.
        document["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
        document["samplers"] = [{}]
        (cls.folder / "plain.glb").write_bytes(characters.glb(document, buffer))
        (cls.folder / "text.fbx").write_text(characters.fbx())
        cls.run_here("blender", "--background", "--factory-startup", "--python-exit-code", "1",
                     "--python-expr", EXPORT)

    @classmethod
    def run_here(cls, *command):
        done = subprocess.run(command, cwd=cls.folder, capture_output=True, text=True)
        if done.returncode != 0:
            raise AssertionError(done.stdout + done.stderr)

    def bake(self, rig):
        self.run_here(AMBLE, "bake", "--rig", rig, *"--passes 0 --duration 2 --speed 1".split(),
                      "--keep-clips", "-o", "baked.glb")
        self.run_here("node", TESTS / "io/validate_files.mjs", "baked.glb")
        return Glb(self.folder / "baked.glb")

    def test_each_walks_as_the_original_does(self):
        original = self.bake("person.glb").vertices(-1)
        for rig in ["text.fbx", *EXPORTS]:
            with self.subTest(rig):
                if rig.endswith(".dae") and not (self.folder / rig).exists():
                    self.skipTest("this Blender writes no COLLADA")
                bake = self.bake(rig)
                gaps = np.linalg.norm(bake.vertices(-1)[:, None] - original, axis=2)
                self.assertLess(max(gaps.min(axis=0).max(), gaps.min(axis=1).max()), 0.01)
                self.assertEqual(len(bake.json["images"]), 1)


if __name__ == "__main__":
    unittest.main()
