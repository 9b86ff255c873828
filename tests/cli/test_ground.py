"""Elevation files and levels, as the command reads them and walks on them."""

import json
import re
import struct
from pathlib import Path

from harness import CommandTest

GATEHOUSE = Path(__file__).resolve().parents[2] / "scenes" / "gatehouse.json"

# A floor 2 m up and a roof 3 m over it, in a file whose Z is up.
CORNERS = [(x, y, z) for z in (2, 5) for x, y in ((-9, -9), (9, -9), (9, 9), (-9, 9))]
FACES = [(0, 1, 2), (0, 2, 3), (4, 5, 6), (4, 6, 7)]


def obj():
    return ("".join(f"v {x} {y} {z}\n" for x, y, z in CORNERS)
            + "".join(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in FACES)).encode()


def stl():
    return bytes(80) + struct.pack("<I", len(FACES)) + b"".join(
        struct.pack("<12fH", 0, 0, 1, *(each for i in face for each in CORNERS[i]), 0)
        for face in FACES)


def ply():
    return ("ply\nformat ascii 1.0\nelement vertex 8\n"
            + "".join(f"property float {axis}\n" for axis in "xyz")
            + "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
            + "".join(f"{x} {y} {z}\n" for x, y, z in CORNERS)
            + "".join(f"3 {a} {b} {c}\n" for a, b, c in FACES)).encode()


class GroundTest(CommandTest):
    def suggested_start(self, line):
        message = self.amble(f"check {line}", status=1).stderr
        self.assertIn("there is no ground", message)
        return json.loads(re.search(r"the nearest place on \S+ that has some is (\[.*\])",
                                    message).group(1))

    def test_inspect_gives_stored_values_and_metres(self):
        (self.folder / "h.r16").write_bytes(struct.pack("<6H", 0, 1, 2, 3, 4, 65535))
        grid = self.report("inspect h.r16 --columns 3 --cell 2x5 --range -1,7")
        keys = "columns", "rows", "min", "max", "cell", "heights"
        self.assertEqual([grid[key] for key in keys], [3, 2, 0, 65535, [2, 5], [-1, 7]])
        self.assert_refused("inspect h.r16", "h.r16", "give its number of columns")

    def test_each_format_of_level_is_walked_under_its_roof(self):
        for name, content in ("l.obj", obj()), ("l.STL", stl()), ("l.ply", ply()):
            (self.folder / name).write_bytes(content)
            level = self.report(f"inspect {name} --level-up z --level-scale 2")
            self.assertEqual((level["triangles"], level["low"], level["high"]),
                             (4, [-18, 4, -18], [18, 10, 18]))
            bake = self.bake(f"--rig human --terrain {name} --level-up z --at 0,4,0 --duration 2")
            self.assertAlmostEqual(bake.final_feet()[:, 1].min(), 2.1, delta=0.1)
            self.assertGreater(bake.final_hips()[2], 1.5)
        self.assert_refused("check --terrain l.obj --smooth 3", "l.obj", "for elevation files")

    def test_the_example_goes_through_a_doorway_and_up_to_the_roof(self):
        (walker,) = self.report("check", str(GATEHOUSE))["walkers"]
        self.assertFalse(walker["blocked"])
        self.assertLess(walker["slide_percent"], 0.1)
        self.assertLess(walker["penetration"], 0.005)
        self.write_scene(**json.loads(GATEHOUSE.read_text())
                         | {"terrain": str(GATEHOUSE.parent / "levels" / "gatehouse.obj")})
        self.assertAlmostEqual(self.bake("scene.json --fps 5").final_feet()[:, 1].min(), 2.64,
                               delta=0.05)

    def test_a_start_in_a_hole_is_told_where_to_go(self):
        self.write_grid("g.asc", [[-9999] * 15 + [3] * 6] * 21)
        x, z = self.suggested_start("--rig hexapod --terrain g.asc --at 0,2")
        self.assertTrue(5 < x < 7 and abs(z - 2) < 0.6, (x, z))
        self.amble(f"check --rig hexapod --terrain g.asc --at {x},{z} --speed 0 --duration 0.1")

    def test_a_start_under_a_level_is_told_the_floor(self):
        (self.folder / "l.obj").write_bytes(obj())
        line = "--rig human --terrain l.obj --level-up z --speed 0 --duration 0.1"
        x, y, z = self.suggested_start(f"{line} --at 30,0,1")
        self.assertTrue(8 < x < 9 and 2 <= y < 2.01 and abs(z - 1) < 0.6, (x, y, z))
        self.amble(f"check {line} --at {x},{y},{z}")
        x, y, z = self.suggested_start(f"{line} --at 3,0,-2")
        self.assertTrue(abs(x - 3) < 0.3 and 2 <= y < 2.01 and abs(z + 2) < 0.3, (x, y, z))
