"""The add-on's zip, which the build puts beside the command, works in headless Blender.

The cases are in blender_addon_cases.py. Name some in CASES to run only those.
"""

import ast
import os
import subprocess
import tempfile
import tomllib
import unittest
import zipfile
from pathlib import Path

AMBLE = Path(os.environ["AMBLE"]).absolute()
ZIP = AMBLE.with_name("amble-blender.zip")


class BlenderAddOn(unittest.TestCase):
    def test_the_zip_is_both_kinds_of_add_on_and_of_the_commands_version(self):
        with zipfile.ZipFile(ZIP) as archive:
            self.assertEqual({name.split("/")[0] for name in archive.namelist()}, {"amble"})
            manifest = tomllib.loads(archive.read("amble/blender_manifest.toml").decode())
            module = ast.parse(archive.read("amble/__init__.py"))
        info = next(ast.literal_eval(node.value) for node in module.body
                    if isinstance(node, ast.Assign) and node.targets[0].id == "bl_info")
        version = subprocess.check_output([AMBLE, "--version"], text=True).split()[1]
        self.assertEqual(manifest["version"], version)
        self.assertEqual(".".join(map(str, info["version"])), version)
        # Blender refuses an extension whose sentences are long, or end in punctuation.
        for sentence in (manifest["tagline"], *manifest["permissions"].values()):
            self.assertRegex(sentence, r"^.{1,63}\w$")

    def test_in_blender(self):
        with tempfile.TemporaryDirectory(prefix="amble é ") as folder:
            user = {f"BLENDER_USER_{kind}": folder for kind in ("SCRIPTS", "CONFIG", "RESOURCES")}
            path = f"{AMBLE.parent}{os.pathsep}{os.environ['PATH']}"
            done = subprocess.run(
                ["blender", "--background", "--factory-startup", "--threads", "1",
                 "--python-exit-code", "1", "--python",
                 Path(__file__).absolute().with_name("blender_addon_cases.py"),
                 "--", ZIP, *os.environ.get("CASES", "").split()],
                cwd=folder, env=os.environ | user | {"PATH": path}, capture_output=True, text=True)
            self.assertTrue(any(Path(folder).rglob("amble/fbx.py")), done.stdout + done.stderr)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        print(*(line for line in done.stdout.splitlines() if line.endswith(" mm")), sep="\n")


if __name__ == "__main__":
    unittest.main()
