import re
import subprocess
from pathlib import Path

from harness import AMBLE, CommandTest

COMMANDS = ["bake", "render", "check", "inspect", "terrain", "bench"]
MANUAL = Path(__file__).resolve().parents[2] / "docs/command.md"


class Usage(CommandTest):
    def test_the_overview_lists_every_command(self):
        overview = self.amble("--help").stdout
        for command in COMMANDS:
            self.assertIn(f"\n  {command} ", overview)
        self.assertEqual(self.amble("", status=2).stderr, overview)

    def test_version(self):
        self.assertRegex(self.amble("--version").stdout, r"\Aamble \d+\.\d+\.\d+\n\Z")

    def test_each_help_has_an_example(self):
        for command in COMMANDS:
            text = self.amble(f"{command} --help").stdout
            self.assertIn(f"Examples:\n  amble {command} ", text)
            self.assertEqual(self.amble(f"help {command}").stdout, text)

    def test_the_manual_has_every_flag(self):
        manual = MANUAL.read_text()
        for command in COMMANDS:
            for flag in re.findall(r"--[a-z-]+", self.amble(f"{command} --help").stdout):
                self.assertTrue(flag in manual, f"{command} {flag}")

    def test_wrong_usage_is_status_2(self):
        for line, mention in [
            ("bak -o a.glb", "bak"),
            ("--verison", "--verison"),
            ("bake --sped 1 -o a.glb", "--sped"),
            ("bake -o a.glb --speed", "--speed"),
            ("bake", "-o"),
            ("render", "-o"),
            ("terrain --seed 1", "-o"),
            ("inspect", "FILE|RIG"),
            ("check a.json b.json", "b.json"),
            ("bench human", "human"),
        ]:
            with self.subTest(line):
                self.assert_refused(line, mention, status=2)

    def test_a_bad_value_is_status_1_and_names_its_flag(self):
        self.write("old.glb", "old")
        for flags, cause in [
            ("--speed fast", "not a number"),
            ("--speed 1,5", "point"),
            ("--speed nan", "out of range"),
            ("--speed 99", "at most"),
            ("--turn 9999", "at most"),
            ("--height 0", "out of range"),
            ("--duration -1", "out of range"),
            ("--fps 0", "out of range"),
            ("--seed -1", "out of range"),
            ("--seed 4294967296", "out of range"),
            ("--passes 201", "from 0 to 200"),
            ("--passes 1.5", "whole number"),
            ("--rig mehc", "mehc"),
            ("--rig Fox.glb", "Fox.glb"),
            ("--terrain a.asc --seed 2", "--seed"),
        ]:
            with self.subTest(flags):
                self.assert_refused(f"bake -o old.glb {flags}", flags.split()[0], cause)

    def test_a_report_that_cannot_be_written_is_a_failure(self):
        with open("/dev/full", "w") as full:
            done = subprocess.run([AMBLE, "inspect", "mech"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"standard output", done.stderr)
