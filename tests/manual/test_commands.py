"""Runs the manual's `amble` commands as they are written, but small, on stand-ins for its files."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from functools import cache
from pathlib import Path

import stand_ins
from pages import PAGES, ROOT, blocks, spans

AMBLE = os.environ["AMBLE"]
COMMAND = re.compile(r'(?:^|(?<!--libs)[\s"])(?:build/)?amble(?:-lab\b| [a-z-])')

# What is not run, and why.
EXCUSED = {
    r"^(build/)?amble-lab": "it waits in a window; tests/lab opens each kind of file",
    r"^amble \w+ .*(\[SCENE\]|\[KIND\]|FILE\|RIG|time a crowd)": "a synopsis, not a command",
    r"--rig FILE ": "the gallery's recipe for each of other people's models",
    r"--rig \{1\}|--frames \{\} -o frames": "tests/heavy/test_parallel.py runs the whole recipe",
    r"--sshlogin": "it needs other machines",
}
# Flags that go after a command's own, and so take their place.
SMALLER = {
    r"amble render": "--size 96x54",
    r"amble render .*\.(mp4|gif)": "--frames 0:1",
    r"amble render .*--frames .*%": "--frames 30:31",
    r"--window": "--window 100,100,200,200",
    r"amble bench": "--walkers 16 --ticks 60",
}


def commands(page):
    for block in blocks(page):
        if block.type == "code_block" or block.type == "fence" and block.info in ("", "sh"):
            lines = block.content.replace("\\\n", " ").splitlines()
            yield from (line.strip() for line in lines if COMMAND.search(line.split(" # ")[0]))


def is_excused(line):
    return any(re.search(pattern, line) for pattern in EXCUSED)


@cache
def help_of(command):
    return subprocess.check_output([AMBLE, command, "--help"], text=True)


class Commands(unittest.TestCase):
    def check(self, line, folder):
        flags = " ".join(flags for pattern, flags in SMALLER.items() if re.search(pattern, line))
        script = f'amble() {{ "$AMBLE" "$@" {flags}; }}; {line.removeprefix("build/")}'
        output = re.search(r" (?:-o|--export|--svg|--write-scene) ([^\s%]+)(\s|$)", line)
        if output:
            (folder / output[1]).unlink(missing_ok=True)
        done = subprocess.run(["bash", "-o", "pipefail", "-c", script], cwd=folder, text=True,
                              capture_output=True, env=os.environ | {"LP_NUM_THREADS": "1"})
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(done.stderr, "")
        if output:
            self.assertGreater((folder / output[1]).stat().st_size, 0)

    def test_each_runs(self):
        """A page's commands run in order in one folder, since one may use what another wrote."""
        with tempfile.TemporaryDirectory() as scratch:
            files = Path(scratch, "files")
            files.mkdir()
            stand_ins.make(files)
            for number, page in enumerate(PAGES):
                lines = [line for line in commands(page) if not is_excused(line)]
                if lines:
                    folder = shutil.copytree(files, Path(scratch, str(number)), symlinks=True)
                for line in lines:
                    with self.subTest(f"{page.relative_to(ROOT)}: {line}"):
                        self.check(line, folder)

    def test_each_excuse_is_still_needed(self):
        lines = [line for page in PAGES for line in commands(page)]
        self.assertGreater(sum(not is_excused(line) for line in lines), 50)
        self.assertEqual([pattern for pattern in EXCUSED
                          if not any(re.search(pattern, line) for line in lines)], [])

    def test_those_quoted_in_a_sentence_or_excused_name_real_flags(self):
        for page in PAGES:
            quoted = [span.content for span in spans(page) if span.type == "code_inline"]
            for text in *quoted, *filter(is_excused, commands(page)):
                for command, rest in re.findall(r"\bamble ([a-z]+)\b(.*)", text):
                    with self.subTest(f"{page.relative_to(ROOT)}: {text}"):
                        self.assertLessEqual(set(re.findall(r"--[a-z-]+", rest)),
                                             set(re.findall(r"--[a-z-]+", help_of(command))))
