"""Holds the walk's cost where it is, by counting instructions, which no other load changes."""
import os
import pathlib
import re
import subprocess
import tempfile
import unittest

WALKERS, TICKS = 64, 480

# For one human and one tick on hills, from GCC 12 for x86-64.
MOST_INSTRUCTIONS = {8: 2200, 4: 3490}


def instructions_per_tick(lanes):
    with tempfile.TemporaryDirectory() as folder:
        counts = pathlib.Path(folder, "counts")
        subprocess.run(
            ["valgrind", "--quiet", "--tool=callgrind", "--toggle-collect=amble_world_step",
             f"--callgrind-out-file={counts}", os.environ["AMBLE"], "bench", "--rig", "human",
             "--walkers", str(WALKERS), "--ticks", str(TICKS), "--lanes", str(lanes)],
            check=True, stdout=subprocess.DEVNULL)
        total = re.search(r"^totals: (\d+)", counts.read_text(), re.MULTILINE)
    return int(total[1]) / (WALKERS * TICKS)


class Instructions(unittest.TestCase):
    def test_a_tick_costs_no_more_than_it_did(self):
        for lanes, most in MOST_INSTRUCTIONS.items():
            with self.subTest(lanes=lanes):
                count = instructions_per_tick(lanes)
                print(f"{lanes} lanes: {count:.0f} instructions for each walker and tick")
                self.assertLessEqual(count, most)
                self.assertGreater(count, most * 0.8, "it is much quicker now: lower the limit")


if __name__ == "__main__":
    unittest.main()
