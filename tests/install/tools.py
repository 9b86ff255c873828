"""What the tests of an installed amble have in common."""

import math
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
MINIMAL = CHECKOUT / "examples/minimal.c"


def run(*command, cwd=None, **environment):
    return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True,
                          text=True, stdin=subprocess.DEVNULL)


def output_of(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


class ScratchTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)

    def assert_walks(self, program):
        """The program is examples/minimal.c."""
        lines = output_of(program).splitlines()
        first, last = ([float(word) for word in lines[i].split()[-3:]] for i in (0, -1))
        self.assertEqual(len(lines), 5)
        self.assertAlmostEqual(math.dist(first[::2], last[::2]), 4 * 1.3, delta=1.3)


class InstalledTest(ScratchTest):
    """Installs the build, and then moves the installed tree."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        output_of(os.environ["CMAKE"], "--install", os.environ["AMBLE_BUILD"],
                  "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved here")
