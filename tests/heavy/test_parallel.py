"""Runs the GNU parallel recipes of docs/rendering.md as they are written, on a small job."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

AMBLE = Path(os.environ["AMBLE"]).resolve()
MANUAL = Path(__file__).resolve().parents[2] / "docs" / "rendering.md"
SCENE = {"version": 1, "duration": 1, "camera": {"mode": "orbit"},
         "walkers": [{"rig": "quadruped", "commands": [{"t": 0, "speed": 1}]}]}


def recipe(heading):
    """The last block of shell under a heading. Any before it only choose the job."""
    section = re.split(r"^#+ ", MANUAL.read_text().split(f"### {heading}\n")[1], flags=re.M)[0]
    return re.findall(r"```sh\n(.*?)```", section, re.S)[-1]


class Recipes(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="a film ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "walk.json").write_text(json.dumps(SCENE))
        self.home = self.enterContext(tempfile.TemporaryDirectory())

    def shell(self, script, check=True, **variables):
        environment = os.environ | variables | {
            "PATH": f"{AMBLE.parent}:{os.environ['PATH']}", "PARALLEL_HOME": self.home}
        done = subprocess.run(["bash", "-ec", script], cwd=self.folder, env=environment, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual(done.returncode == 0, check, done.stderr)
        return done.stdout

    def contents(self, name):
        return {path.name: path.read_bytes() for path in (self.folder / name).iterdir()}

    def film(self, check=True):
        self.shell(recipe("A long render"), check, flags="--size 96x64", last="7", shard="3",
                   fps="10")

    def test_shards_make_the_frames_of_one_run_and_a_film(self):
        self.film()
        self.shell("amble render walk.json --size 96x64 --fps 10 --frames 0:7 -o whole/%05d.png")
        self.assertEqual(len(self.contents("whole")), 8)
        self.assertTrue(self.contents("frames") == self.contents("whole"))
        frames = self.shell("ffprobe -v error -count_frames -of csv=p=0 "
                            "-show_entries stream=nb_read_frames walk.mp4")
        self.assertEqual(frames.strip(), "8")

    def test_a_second_run_does_only_the_shard_that_failed(self):
        obstacle = self.folder / "frames" / "00007.png"
        obstacle.mkdir(parents=True)
        self.film(check=False)
        self.assertFalse((self.folder / "walk.mp4").exists())
        obstacle.rmdir()
        first = self.folder / "frames" / "00000.png"
        written = first.stat().st_mtime_ns
        self.film()
        self.assertEqual(len(self.contents("frames")), 8)
        self.assertEqual(first.stat().st_mtime_ns, written)

    def test_a_sweep_covers_every_rig_and_seed(self):
        self.shell(recipe("A sweep"), rigs="human hexapod", seeds="1 2", flags="--size 96x48")
        results = self.contents("sweep")
        jobs = [f"{rig}-{seed}" for rig in ("human", "hexapod") for seed in (1, 2)]
        self.assertEqual(set(results), {job + kind for job in jobs for kind in (".png", ".json")})
        self.assertEqual(len(set(results.values())), 8)
        self.assertEqual(json.loads(results["hexapod-2.json"])["walkers"][0]["rig"], "hexapod")


if __name__ == "__main__":
    unittest.main()
