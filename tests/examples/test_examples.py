"""Each example prints what it sets out to teach, and the manual quotes them truly."""

import math
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent.parent


def run(name, folder=None):
    program = Path(os.environ["EXAMPLES"], name)
    return subprocess.check_output([program], cwd=folder, text=True).splitlines()


def numbers(line):
    return [float(word) for word in re.findall(r"-?\d+(?:\.\d+)?", line)]


def squeezed(code):
    return " ".join(code.split())


class Examples(unittest.TestCase):
    def test_minimal_walks_a_curve_to_its_left(self):
        rows = [numbers(line) for line in run("minimal")]
        self.assertEqual([row[0] for row in rows], [1, 2, 3, 4, 5])
        _, left, _, ahead = rows[-1]
        self.assertTrue(1 < left < 4 and 4 < ahead < 6.5, rows[-1])

    def test_skeleton_moves_and_bends_its_knee(self):
        rows = [numbers(line) for line in run("skeleton") if line.startswith("at ")]
        self.assertGreater(rows[-1][0], 1.5)
        bends = [row[1] for row in rows]
        self.assertGreater(max(bends) - min(bends), 0.2)

    def test_ground_callback_keeps_to_the_dunes_and_stops_at_their_edge(self):
        lines = run("ground_callback")
        for along, up in map(numbers, lines):
            self.assertAlmostEqual(up, 0.5 * math.sin(0.6 * along), delta=0.1)
        self.assertNotIn("stopped", lines[3])
        self.assertIn("stopped", lines[-1])
        self.assertTrue(10.5 < numbers(lines[-1])[0] < 12)

    def test_follow_is_where_its_controller_is_in_the_gait_that_suits(self):
        lines = run("follow")
        for row in map(numbers, lines):
            np.testing.assert_allclose(row[2:], row[:2], atol=0.011)
        self.assertEqual([lines[i].split()[-1] for i in (1, 3, 6)], ["walk", "run", "stand"])

    def test_footsteps_alternate_and_sound_like_what_they_land_on(self):
        lines = run("footsteps")
        legs = [numbers(line)[1] for line in lines]
        self.assertGreater(len(legs), 6)
        self.assertTrue(all(one != other for one, other in zip(legs, legs[1:])))
        heard = {(numbers(line)[2] > 3, line.split()[-1]) for line in lines}
        self.assertEqual(heard, {(False, "knock"), (True, "crunch")})

    def test_threads_are_used_and_change_nothing(self):
        alone, together, started = map(numbers, run("threads"))
        self.assertEqual((alone[0], together[0]), (1, 4))
        self.assertEqual(alone[1], together[1])
        self.assertGreater(alone[1], -23.5)  # its middle starts at -24
        self.assertGreaterEqual(started[0], 45)

    def test_axes_turns_left_in_every_engine(self):
        signs = {line.split()[0]: np.sign(np.round(numbers(line)[:4])).tolist()
                 for line in run("axes")}
        self.assertEqual(signs, {"Unreal": [1, -1, 0, -1], "Unity": [-1, 0, 1, -1],
                                 "Blender": [1, -1, 0, 1], "ROS": [1, 1, 0, 1]})

    def test_opengl_draws_three_upright_mechs_in_a_row(self):
        with tempfile.TemporaryDirectory() as folder:
            self.assertEqual(run("opengl", folder), ["wrote opengl.ppm"])
            picture = np.asarray(Image.open(Path(folder, "opengl.ppm")), dtype=int)
        body = picture.max(axis=2) < 150  # darker than the floor and the shadows
        self.assertFalse(body[[0, -1]].any() or body[:, [0, -1]].any())
        columns = np.flatnonzero(body.any(axis=0))
        mechs = np.split(columns, np.flatnonzero(np.diff(columns) > 5) + 1)
        self.assertEqual(len(mechs), 3)
        for mech in mechs:
            paint, _ = np.nonzero(picture[:, mech, 0] > picture[:, mech, 2] + 100)
            shadow, _ = np.nonzero((abs(picture[:, mech] - (153, 166, 186)) < 2).all(axis=2))
            self.assertGreater(np.median(shadow), np.median(paint) + 80)


class Manual(unittest.TestCase):
    def test_the_index_lists_every_example(self):
        index = (ROOT / "examples/README.md").read_text()
        for path in ROOT.glob("examples/*.c"):
            self.assertIn(f"]({path.name})", index)

    def test_the_code_in_the_manual_is_from_the_examples(self):
        code = squeezed("".join(path.read_text() for path in ROOT.glob("examples/*.[ch]")))
        blocks = re.findall(r"```c\n(.*?)```", (ROOT / "docs/embedding.md").read_text(), re.DOTALL)
        self.assertTrue(blocks)
        for block in blocks:
            self.assertTrue(squeezed(block) in code, f"embedding.md has drifted:\n{block}")


if __name__ == "__main__":
    unittest.main()
