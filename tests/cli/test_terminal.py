"""The command as someone at a terminal meets it: progress, Ctrl-C and odd names."""

import json
import os
import pty
import select
import signal
import subprocess

from harness import AMBLE, PATIENCE, CommandTest


class Terminal(CommandTest):
    def start_until_progress(self, line):
        terminal, program_end = pty.openpty()
        self.addCleanup(os.close, terminal)
        process = subprocess.Popen(
            [AMBLE, *line.split()], cwd=self.folder, stderr=program_end, start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(program_end)
        shown = b""
        while b"%" not in shown:
            self.assertTrue(select.select([terminal], [], [], PATIENCE)[0], shown)
            shown += os.read(terminal, 1024)
        self.assertRegex(shown, rb"\r\w+ \[#* *\] +\d+%")
        return process

    def test_an_interrupt_leaves_the_old_output_and_no_litter(self):
        for line, number in [
            ("render --size 96x64 --duration 600 -o old.mp4", signal.SIGINT),
            ("render --size 96x64 --duration 600 -o old.gif", signal.SIGTERM),
            ("bake --speed 0.1 --turn 10 --duration 86400 --fps 1 -o old.glb", signal.SIGINT),
            ("render --turn 10 --duration 86400 --time 86400 -o new.png", signal.SIGINT),
            ("check --speed 0.1 --turn 10 --duration 86400", signal.SIGINT),
            ("bench --walkers 100 --ticks 5000000", signal.SIGINT),
        ]:
            with self.subTest(line):
                for name in ("old.mp4", "old.gif", "old.glb"):
                    self.write(name, "old")
                before = self.files()
                process = self.start_until_progress(line)
                os.killpg(process.pid, number)  # to ffmpeg too, as a terminal sends it
                self.assertEqual(process.wait(PATIENCE), -number)
                self.assertEqual(self.files(), before)

    def test_control_characters_in_names_never_reach_the_terminal(self):
        name = "a\033[31m\u009b\n.asc"
        shown = "a?[31m??.asc"
        self.assertIn(shown, self.amble("inspect", name, status=1).stderr)
        self.write_grid(name, [[0] * 9] * 9)
        self.assertIn(shown, self.amble("inspect", name).stdout)

        self.write_scene(terrain={"file": name})
        report = self.amble("inspect scene.json --json").stdout
        self.assertTrue(report.isascii() and "\033" not in report)
        self.assertTrue(json.loads(report)["terrain"]["file"].endswith(name))
