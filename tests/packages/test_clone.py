"""Clones the last commit, builds, installs and packages it, and deletes the clone before use.

The .deb is really installed and then purged, so this needs root or sudo.
"""

import contextlib
import json
import os
import shlex
import shutil
import struct
import tempfile
from pathlib import Path

from PIL import Image

from tools import CHECKOUT, MINIMAL, ScratchTest, output_of, run

APT = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive",
       "apt-get", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=600"]

# Zsh completes only at a terminal, so this types a line and a tab into one.
ZSH_TYPES = r"""
zmodload zsh/zpty
zpty shell zsh -f
zpty -w shell 'autoload compinit; compinit -D -u'
zpty -w shell "echo_line() { BUFFER=\"echo '<'\${(q)BUFFER}'>'\"; zle accept-line }"
zpty -w shell 'zle -N echo_line; bindkey "^T" echo_line; echo RE""ADY'
zpty -r shell said '*READY*'
zpty -w -n shell "$1"$'\t\x14'
zpty -r shell said '*<amble*>*'
print -r -- "${${said##*<}%%>*}"
"""


@contextlib.contextmanager
def installed(package):
    status = run("dpkg-query", "--show", "--showformat=${db:Status-Status}", "amble").stdout
    assert status != "installed", "this test would remove the amble package that is installed"
    try:
        output_of(*APT, "install", package)
        yield
    finally:
        run(*APT, "purge", "amble")


class Clone(ScratchTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.clone, cls.prefix = cls.folder / "clone", cls.folder / "prefix"
        output_of("git", "clone", "--depth=1", CHECKOUT.as_uri(), cls.clone)
        for command in [
            "cmake -B build -DCMAKE_INSTALL_PREFIX=/usr"
            " -DAMBLE_TESTS=OFF -DAMBLE_EXAMPLES=OFF -DAMBLE_BENCHMARKS=OFF",
            f"cmake --build build --parallel {os.cpu_count()}",
            f"cmake --install build --prefix {shlex.quote(str(cls.prefix))}",
            "cmake --build build --target package",
        ]:
            output_of(*shlex.split(command), cwd=cls.clone)
        cls.package = Path(shutil.copy(next(cls.clone.glob("build/amble_*.deb")), cls.folder))
        shutil.rmtree(cls.clone)

    def assert_bakes_and_renders(self, prefix):
        empty = Path(tempfile.mkdtemp(dir=self.folder))
        amble = prefix / "bin/amble"
        output_of(amble, "bake", "--rig", "mech", "--duration", "2", "-o", "mech.glb", cwd=empty)
        glb = (empty / "mech.glb").read_bytes()
        document = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])
        self.assertGreater(len(document["animations"][0]["channels"]), 10)

        output_of(amble, "render", "--rig", "mech", "--size=320x180", "-o", "mech.png", cwd=empty)
        with Image.open(empty / "mech.png") as picture:
            pixels = list(picture.convert("RGB").getdata())
        orange = sum(red > 140 and red > 1.4 * green > 1.4 * blue for red, green, blue in pixels)
        self.assertGreater(orange, 50, "the mech's paint")

        scene = prefix / "share/amble/scenes/gatehouse.json"  # which names a level beside it
        output_of(amble, "bake", scene, "--duration", "1", "-o", "gatehouse.bvh", cwd=empty)
        self.assertIn("amble-lab", output_of(prefix / "bin/amble-lab", "--version", cwd=empty))

    def test_the_install_works_without_the_clone(self):
        self.assert_bakes_and_renders(self.prefix)
        for name in ["scene", "rig"]:
            self.assertTrue((self.prefix / f"share/amble/schemas/{name}.schema.json").is_file())
        # In a binary only the run path counts: an assertion quotes its source file, harmlessly.
        for path in filter(Path.is_file, self.prefix.rglob("*")):
            contents = path.read_bytes()
            if contents.startswith((b"\x7fELF", b"!<arch>")):
                contents = output_of("readelf", "--dynamic", path).encode()
            self.assertFalse(bytes(self.clone) in contents, f"{path} names the clone")

    def test_the_package_depends_on_what_it_links_loads_and_runs(self):
        field = output_of("dpkg-deb", "--field", self.package, "Depends")
        depends = [entry.split()[0] for entry in field.split(",")]
        for stem in ["libc6", "libgdal", "libassimp", "libepoxy", "libgtk-4", "libegl1", "ffmpeg"]:
            self.assertTrue(any(name.startswith(stem) for name in depends), f"{stem} in {field}")
        self.assertEqual([name for name in depends if "amble" in name or "-dev" in name], [])

    def test_the_package_installs_works_and_leaves_nothing(self):
        with installed(self.package):
            self.assert_bakes_and_renders(Path("/usr"))
            self.check_the_library()
            self.check_the_desktop()
            self.check_the_shells()
        self.assertEqual(list(Path("/usr").glob("*/amble*")), [])

    def check_the_library(self):
        flags = output_of("pkg-config", "--cflags", "--libs", "amble")
        self.assertNotIn("rpath", flags)
        output_of("cc", MINIMAL, "-o", self.folder / "minimal", *shlex.split(flags))
        self.assert_walks(self.folder / "minimal")

    def check_the_desktop(self):
        entry = Path("/usr/share/applications/amble-lab.desktop")
        self.assertEqual(output_of("desktop-file-validate", entry), "")
        icon = next(line[5:] for line in entry.read_text().split() if line.startswith("Icon="))
        self.assertTrue(Path(f"/usr/share/icons/hicolor/scalable/apps/{icon}.svg").is_file())
        # From the package itself, since a slim system has dpkg leave manual pages out.
        output_of("dpkg-deb", "--extract", self.package, self.folder / "unpacked")
        for program in ["amble", "amble-lab"]:
            page = self.folder / f"unpacked/usr/share/man/man1/{program}.1.gz"
            shown = run("man", "--warnings", "--local-file", page, MANWIDTH="80")
            self.assertEqual(shown.stderr, "")
            self.assertIn("--package-path FOLDER", shown.stdout)

    def check_the_shells(self):
        for typed, word in [("amble ren", "render"), ("amble bake --sty", "--style"),
                            ("amble bake --style=sn", "--style=sneak"),
                            ("amble bake /usr/share/amble/scenes/pat", "patrol.json"),
                            ("amble bake --rig=/usr/share/amble/scenes/pat", "patrol.json"),
                            ("amble-lab qua", "quadruped"), ("amble-lab --pa", "--package-path")]:
            for shell in [["fish", "-c", "complete --do-complete $argv[1]", "--"],
                          ["timeout", "120", "zsh", "-fc", ZSH_TYPES, "zsh"]]:
                with self.subTest(typed=typed, shell=shell[:3]):
                    offered = output_of(*shell, typed, HOME=str(self.folder), TERM="dumb")
                    self.assertIn(word, offered)
