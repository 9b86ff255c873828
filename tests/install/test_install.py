"""Installs the build, moves the installed tree, and uses it as another project would."""

import math
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
MINIMAL = HERE.parent.parent / "examples/minimal.c"
CMAKE = os.environ["CMAKE"]


def output_of(*command, **environment):
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


class Install(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        output_of(CMAKE, "--install", os.environ["AMBLE_BUILD"], "--prefix", cls.folder / "first")
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved here")

    def assert_walks(self, program):
        lines = output_of(program).splitlines()
        first, last = ([float(word) for word in lines[i].split()[-3:]] for i in (0, -1))
        self.assertEqual(len(lines), 5)
        self.assertAlmostEqual(math.dist(first[::2], last[::2]), 4 * 1.3, delta=1.3)

    def test_the_programs_run(self):
        for program in os.environ["AMBLE_PROGRAMS"].split():
            self.assertIn(program, output_of(self.prefix / "bin" / program, "--help"))

    def test_minimal_builds_with_pkg_config(self):
        module = next(self.prefix.rglob("amble.pc"))
        flags = output_of("pkg-config", "--cflags", "--libs", "amble",
                          PKG_CONFIG_PATH=str(module.parent))
        program = self.folder / "minimal"
        output_of(os.environ["CC"], "-std=c99", MINIMAL, "-o", program,
                  *shlex.split(os.environ["CFLAGS"]), *shlex.split(flags))
        self.assert_walks(program)

    def test_minimal_builds_with_cmake(self):
        build = self.folder / "consumer"
        output_of(CMAKE, "-S", HERE / "consumer", "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}")
        output_of(CMAKE, "--build", build)
        self.assert_walks(build / "minimal")


if __name__ == "__main__":
    unittest.main()
