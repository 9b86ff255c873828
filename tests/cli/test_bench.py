import json

import dummies
import numpy as np
from harness import CommandTest


class Bench(CommandTest):
    def test_the_last_walkers_scene_bakes_to_the_same_feet(self):
        for rig, walkers, ticks in [("human", 19, 600), ("mech", 1, 245), ("robot", 8, 1)]:
            with self.subTest(rig):
                run = self.report(f"bench --rig {rig} --walkers {walkers} --ticks {ticks} "
                                  "--write-scene last.json")
                bake = self.bake("last.json")
                self.assertAlmostEqual(bake.times[-1], ticks / 60, places=5)
                np.testing.assert_allclose(bake.final_feet(), run["feet"], atol=1e-4)
                self.assertEqual(run["joints"], len(self.report(f"inspect {rig}")["joints"]))
                self.assertGreater(run["ns_per_walker_tick"], 0)

    def test_the_walker_leaves_its_start_on_large_hills(self):
        run = self.report("bench --rig human --walkers 3 --ticks 300 --write-scene last.json")
        start = json.loads((self.folder / "last.json").read_text())["walkers"][0]["at"]
        self.assertGreater(np.linalg.norm(np.mean(run["feet"], axis=0)[::2] - start), 2)
        terrain = self.report("inspect last.json")["terrain"]
        self.assertGreaterEqual(min(terrain["columns"], terrain["rows"]), 256)
        self.assertGreater(terrain["max"] - terrain["min"], 1.75)

    def test_a_robots_packages_go_into_the_scene(self):
        self.write("dog.urdf", dummies.dog())
        (self.folder / "far/away/dog_parts").mkdir(parents=True)
        self.write("far/away/dog_parts/mast.obj", "v 0 0 0\nv 0.01 0 0\nv 0 0.01 0.01\nf 1 2 3\n")
        self.amble("bench --rig dog.urdf --package-path far/away --walkers 1 --ticks 1 "
                   "--write-scene last.json")
        self.assertEqual(json.loads((self.folder / "last.json").read_text())["packages"],
                         ["far/away"])

    def test_everyone_is_still_walking_after_three_minutes(self):
        for rig in ("human", "mech"):
            run = self.report(f"bench --rig {rig} --walkers 64 --ticks 10800")
            self.assertEqual(run["walking"], 64)

    def test_the_hash_follows_the_walk_and_not_the_lanes(self):
        first, narrow, longer = (self.report(f"bench --walkers 11 {flags}")["hash"] for flags in
                                 ("--ticks 90 --threads 1", "--ticks 90 --lanes 4", "--ticks 91"))
        self.assertEqual(first, narrow)
        self.assertNotEqual(first, longer)
        self.assertIn(first, self.amble("bench --walkers 11 --ticks 90").stdout)

    def test_threads_leave_the_hash_alone(self):
        hashes = {self.report(f"bench --walkers 300 --ticks 60 --threads {threads}")["hash"]
                  for threads in (1, 2, 5)}
        self.assertEqual(len(hashes), 1)

    def test_bad_input(self):
        self.assert_refused("bench --walkers 0", "--walkers", "out of range")
        self.assert_refused("bench --ticks 0", "--ticks", "out of range")
        self.assert_refused("bench --write-scene a.glb", "a.glb", ".json")
        self.assert_refused("bench --lanes 5", "--lanes")
        self.assert_refused("bench --threads 0", "--threads", "out of range")
        self.assert_refused("bench --rig mehc", "--rig", "mehc")
        self.assert_refused("bench --walkers 1 --write-scene nowhere/a.json", "nowhere/a.json")
