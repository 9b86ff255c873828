"""Uses the installed libraries as another project would."""

import os
import re
import shlex
from pathlib import Path

from tools import MINIMAL, InstalledTest, output_of, run

CONSUMER = Path(__file__).resolve().parent / "consumer"
CMAKE = os.environ["CMAKE"]
LIBRARIES = ["amble", "amble-pool", "amble-scene", "amble-io", "amble-render"]


class Libraries(InstalledTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.lib = next(cls.prefix.rglob("libamble.a")).parent

    def pkg_config(self, *arguments):
        return output_of("pkg-config", *arguments, PKG_CONFIG_PATH=str(self.lib / "pkgconfig"))

    def exports_of(self, library):
        listing = output_of("nm", "--dynamic", "--defined-only", self.lib / f"lib{library}.so")
        return {line.split()[-1] for line in listing.splitlines()}

    def assert_works(self, component, kind, program):
        needs_shared = "[libamble" in output_of("readelf", "--dynamic", program)
        self.assertEqual(needs_shared, kind == "shared")
        if component == "core":
            self.assert_walks(program)
        else:
            said = output_of(program, self.prefix / "share/amble/scenes/gatehouse.json")
            self.assertEqual(said, {"io": "played\n", "render": "picked\n"}[component])

    def test_the_exports_are_the_headers_functions_and_no_more(self):
        headers = "".join(path.read_text() for path in self.prefix.glob("include/amble/*.h"))
        declared = set(re.findall(r"^AMBLE_API[^(;]*\b(amble_\w+)\(", headers, re.MULTILINE))
        exported = [name for library in LIBRARIES for name in self.exports_of(library)]
        self.assertGreater(len(declared), 100)
        self.assertCountEqual(exported, declared)

    def test_the_archives_keep_to_two_prefixes(self):
        for library in LIBRARIES:
            archive = self.lib / f"lib{library}.a"
            listing = output_of("nm", "--extern-only", "--defined-only", archive)
            for name in re.findall(r"^\w+ [BDRT] (\w+)$", listing, re.MULTILINE):
                self.assertRegex(name, r"^(amb_|amble_|__odr_asan)", library)

    def test_each_library_has_the_headers_version_and_a_soname(self):
        version = output_of(self.prefix / "bin/amble", "--version").split()[1]
        for library in LIBRARIES:
            soname = f"lib{library}.so.{version.split('.')[0]}"
            self.assertIn(f"soname: [{soname}]", output_of("readelf", "-d", self.lib / soname))
            self.assertEqual(self.pkg_config("--modversion", library).strip(), version)

    def test_pkg_config(self):
        for component, module, source in [("core", "amble", MINIMAL),
                                          ("io", "amble-io", CONSUMER / "use_io.c"),
                                          ("render", "amble-render", CONSUMER / "use_render.c")]:
            for kind, suffix in [("shared", ""), ("static", "-static")]:
                with self.subTest(module + suffix):
                    flags = self.pkg_config("--cflags", "--libs", module + suffix)
                    program = self.folder / f"{component}_{kind}"
                    output_of(os.environ["CC"], "-std=c99", source, "-o", program,
                              *shlex.split(os.environ["CFLAGS"]), *shlex.split(flags))
                    self.assert_works(component, kind, program)

    def test_cmake(self):
        build = self.folder / "consumer"
        configure = [CMAKE, "-S", CONSUMER, "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}"]
        output_of(*configure)
        output_of(CMAKE, "--build", build)
        for component in ["core", "io", "render"]:
            for kind in ["shared", "static"]:
                with self.subTest(f"{component} {kind}"):
                    self.assert_works(component, kind, build / f"{component}_{kind}")

        refusal = run(*configure, "-DWANTED=io;sound")
        self.assertNotEqual(refusal.returncode, 0)
        self.assertIn('no component "sound"', " ".join(refusal.stderr.split()))
