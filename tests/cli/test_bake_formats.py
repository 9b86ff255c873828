import json
import os
import subprocess

import numpy as np
from harness import AMBLE, CommandTest
from motion import Bvh, Glb, Table
from puppet import write_puppet

TOLERANCE = 1e-4  # metres


class Formats(CommandTest):
    def baked(self, line, name):
        self.amble(f"bake {line} -o {name}")
        reader = {"glb": Glb, "bvh": Bvh, "csv": Table}[name[-3:].lower()]
        return reader(self.folder / name)

    def assert_formats_agree(self, line):
        glb, bvh, table = (self.baked(line, name) for name in ("a.glb", "a.BVH", "a.csv"))
        clip = glb.clip()
        for name, node in glb.bones().items():
            wanted = table.places(name)
            np.testing.assert_allclose(clip.places(node)[:len(wanted)], wanted, atol=TOLERANCE)
        self.assertGreater(len(bvh.world), 10)
        for name in bvh.world.keys() - {"placement"}:
            np.testing.assert_allclose(bvh.places(name), table.places(name), atol=TOLERANCE)
        return glb, bvh, table

    def test_every_body_is_the_same_in_every_format(self):
        for rig in ("mech", "human", "robot", "quadruped", "hexapod"):
            with self.subTest(rig=rig):
                self.assert_formats_agree(f"--rig {rig} --height 2 --turn 25 --duration 3")

    def test_a_skinned_rig_is_too_and_keeps_its_clips_on_request(self):
        write_puppet(self.folder / "puppet.gltf")
        glb, _, _ = self.assert_formats_agree("--rig puppet.gltf --turn 25 --duration 3")
        self.assertEqual(glb.names, ["amble"])
        names = [glb.json["nodes"][node]["name"] for node in glb.walkers[0]["legs"][0]["joints"]]
        self.assertEqual(names, ["LeftThigh", "LeftShin", "LeftFoot"])
        moved = {node for node, path in glb.clip().tracks if path != "rotation"}
        self.assertEqual(moved, {glb.walkers[0]["root"], glb.bones()["Hips"]})
        kept = self.baked("--rig puppet.gltf --set --keep-clips", "b.glb")
        self.assertEqual((len(kept.names), kept.names[-1]), (11, "Nod"))
        self.assertEqual(list(kept.clip("Nod").tracks), [(kept.bones()["Head"], "rotation")])

    def test_what_starts_moving_late_in_a_long_bake_is_kept(self):
        lift = {"t": 6, "edit": {"joint": "head", "translation": [0, 0.1, 0]}}
        self.write_scene(duration=12, walkers=[
            {"rig": "human", "at": [3, -2], "commands": [{"t": 3.3, "speed": 1}, lift]}])
        _, bvh, _ = self.assert_formats_agree("scene.json --fps 100")
        self.assertEqual([name for name, channels in bvh.channels.items() if len(channels) == 6],
                         ["pelvis", "head"])

    def test_bvh_angles_never_flip(self):
        for line in ("--rig human --speed 5 --turn 60", "--rig hexapod --speed 0 --turn 90",
                     "--rig quadruped --gait gallop --speed 3 --turn 50"):
            with self.subTest(line):
                _, bvh, _ = self.assert_formats_agree(f"{line} --passes 0 --duration 9 --fps 120")
                self.assertLess(np.abs(np.diff(bvh.values, axis=0)).max(), 30)
                self.assertGreater(next(iter(bvh.channels.values()))["Yrotation"][-1], 360)

    def test_any_frame_rate(self):
        for text, fps in (("23.976", 23.976), ("29.97", 29.97), ("30000/1001", 30000 / 1001)):
            glb, bvh, table = self.assert_formats_agree(f"--rig robot --duration 4 --fps {text}")
            whole = np.arange(int(4 * fps) + 1) / fps
            self.assertAlmostEqual(bvh.frame_time, 1 / fps, places=9)
            np.testing.assert_allclose(table.times, whole, atol=1e-6)
            np.testing.assert_allclose(glb.clip().times, [*whole, 4], atol=1e-6)
        for text in ("30/0", "/3", "30/", "1/2/3", "a/b"):
            self.assert_refused(f"bake --fps {text} -o a.glb", "--fps", text)

    def test_in_place_each_walker_stays_where_it_starts(self):
        self.write_scene(walkers=[{"rig": "human"}, {"rig": "robot", "at": [4, 1], "heading": 90}])
        glb = self.baked("scene.json --speed 1 --turn 20 --in-place", "a.glb")
        for walker, start in zip(glb.walkers, ([0, 0, 0], [4, 0, 1])):
            np.testing.assert_allclose(glb.clip().places(walker["root"]) - start, 0, atol=1e-5)
            stride = np.ptp(glb.clip().places(walker["legs"][0]["foot"]), axis=0).max()
            self.assertTrue(0.3 < stride < 1, stride)

    def test_several_walkers_share_a_csv_but_not_a_bvh(self):
        self.write_scene(walkers=[{"rig": "human"}, {"rig": "human", "at": [4, 0]}])
        self.assert_refused("bake scene.json -o a.bvh", "a.bvh", "--walker")
        self.assert_refused("bake scene.json --walker 2 -o a.bvh", "--walker", "0 to 1")
        table, bvh = self.baked("scene.json", "a.csv"), self.baked("scene.json --walker 1", "a.bvh")
        np.testing.assert_allclose(bvh.places("head"), table.places("human_2.head"), atol=TOLERANCE)
        self.assertAlmostEqual(table.places("human_2.head")[0, 0], 4, delta=0.1)

    def test_names_stay_text(self):
        write_puppet(self.folder / "puppet.gltf", {
            "Head": "=1+1", "Neck": 'a, "b"\n}', "Spine": "背骨", "Chest": "背骨", "LeftHand": "",
            "LeftFoot": "<a>&\x1b"})
        table = self.baked("--rig puppet.gltf --duration 1", "a.csv")
        self.assertEqual(len(set(table.header)), len(table.header))
        self.assertLessEqual({"'=1+1", 'a, "b" }', "背骨", "背骨_2"}, set(table.bones))
        bvh = self.baked("--rig puppet.gltf --duration 1", "a.bvh")
        self.assertLessEqual({"=1+1", 'a,_"b"__', "背骨", "背骨_2"}, bvh.world.keys())
        self.amble("check --rig puppet.gltf --duration 1 --svg a.svg")
        self.assertIn(">&lt;a&gt;&amp;?<", (self.folder / "a.svg").read_text())

    def test_footfalls_are_where_and_when_the_feet_land(self):
        line = "--rig hexapod --duration 4 --turn 10 --at 3,-2"
        table = self.baked(f"{line} --fps 60 --footfalls beside.json", "a.csv")
        self.amble(f"bake {line} --fps 7 -o alone.json")
        beside, alone = (json.loads((self.folder / name).read_text())
                         for name in ("beside.json", "alone.json"))
        events = alone["clips"][0]["events"]
        self.assertEqual(beside["clips"][0]["events"], events)
        for index, leg in enumerate(alone["walkers"][0]["legs"]):
            self.assertEqual(leg["side"][0].upper(), leg["foot"][-1])
            contact = table.columns[leg["foot"] + ".contact"]
            frames = np.flatnonzero(np.diff(contact)) + 1
            own = [event for event in events if event["leg"] == index]
            self.assertGreater(len(own), 6)
            np.testing.assert_allclose([event["time"] for event in own], frames / 60, atol=1e-4)
            self.assertEqual([event["kind"] == "footfall" for event in own], list(contact[frames]))
            np.testing.assert_allclose([event["place"] for event in own],
                                       table.places(leg["foot"])[frames], atol=0.05)

    def test_what_a_format_cannot_hold_is_refused(self):
        self.write_scene()
        self.assert_refused("bake --with-ground -o a.bvh", "a.bvh", "ground")
        self.assert_refused("bake --keep-clips -o a.csv", "a.csv", "clips")
        self.assert_refused("bake scene.json -o scene.json", "scene.json", "input")
        self.assert_refused("bake scene.json --footfalls scene.json -o a.glb", "input")
        self.assert_refused("bake --footfalls nowhere/a.json -o a.glb", "nowhere/a.json")
        self.assert_refused("bake --footfalls a.txt -o a.glb", "a.txt", ".json")

    def peak_memory(self, line):
        """In bytes. The address sanitizer would otherwise hold on to all that is freed."""
        options = os.environ | {"ASAN_OPTIONS": "quarantine_size_mb=0"}
        with subprocess.Popen([AMBLE, *line.split()], cwd=self.folder, env=options) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss * 1024

    def test_memory_does_not_grow_with_a_bakes_length(self):
        for name in ("a.glb", "a.bvh", "a.csv"):
            short, long = (self.peak_memory(f"bake --rig human --passes 0 --turn 20 --fps 1000 "
                                            f"--duration {seconds} -o {name}")
                           for seconds in (1, 40))
            self.assertLess(long - short, (self.folder / name).stat().st_size / 4)
