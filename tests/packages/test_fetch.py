"""A separate CMake project pulls the core from the last commit, with a C compiler and no more."""

import json
import os
import re
import shlex
import shutil
from pathlib import Path

from tools import CHECKOUT, ScratchTest, output_of


class Fetch(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        source = shutil.copytree(Path(__file__).parent / "game", cls.folder / "game")
        cls.build = cls.folder / "build"
        commit = output_of("git", "rev-parse", "HEAD", cwd=CHECKOUT).strip()
        output_of("cmake", "-S", source, "-B", cls.build, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                  f"-DAMBLE_URL={CHECKOUT.as_uri()}", f"-DAMBLE_TAG={commit}",
                  CXX="false", PKG_CONFIG="false")
        output_of("cmake", "--build", cls.build, "--parallel", str(os.cpu_count()))

    def flags_of(self, name):
        commands = json.loads((self.build / "compile_commands.json").read_text())
        command = next(each["command"] for each in commands if each["file"].endswith(name))
        return [word for word in shlex.split(command) if re.match(r"-([OWfm]|std)", word)]

    def test_a_body_walks(self):
        self.assert_walks(self.build / "game")

    def test_only_the_core_is_built(self):
        built = (self.build / "_deps/amble-build").rglob("*")
        products = [path.name for path in built if path.is_file()
                    and (path.suffix == ".a" or os.access(path, os.X_OK))]
        self.assertEqual(products, ["libamble.a"])
        self.assertIn("Total Tests: 0", output_of("ctest", "--show-only", cwd=self.build))
        output_of("cmake", "--install", self.build, "--prefix", self.folder / "prefix")
        self.assertFalse((self.folder / "prefix").exists())

    def test_nothing_reaches_the_parent(self):
        cache = (self.build / "CMakeCache.txt").read_text()
        self.assertIn("\nCMAKE_BUILD_TYPE:STRING=\n", cache)
        self.assertNotRegex(cache, r"\n(CMAKE_CXX_|PKG_CONFIG|CMAKE_INSTALL_LIBDIR|CPACK_|BUILD_)")
        self.assertEqual(self.flags_of("minimal.c"), ["-ffast-math"])

    def test_the_core_is_optimised_and_exact_whatever_the_parent_says(self):
        for name in ["gait/kernel.c", "world/world.c"]:
            flags = self.flags_of(name)
            self.assertIn("-O2", flags)
            order = [flags.index(flag)
                     for flag in ["-ffast-math", "-fno-fast-math", "-ffp-contract=off"]]
            self.assertEqual(order, sorted(order))
