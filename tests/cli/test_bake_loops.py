import json

import numpy as np
from harness import CommandTest
from motion import Bvh, Glb

SET = ["idle", "walk", "run", "backward", "strafe_left", "strafe_right", "turn_left", "turn_right",
       "walk_left", "walk_right"]


class Loops(CommandTest):
    def glb(self, line):
        self.amble(f"bake {line} -o loop.glb --footfalls steps.json")
        self.steps = {clip["name"]: clip
                      for clip in json.loads((self.folder / "steps.json").read_text())["clips"]}
        return Glb(self.folder / "loop.glb")

    def repeated(self, clip, node):
        """A node's matrices over two cycles, as an engine that adds up the root motion has them."""
        root, once = clip.world(clip.glb.walkers[0]["root"]), clip.world(node)
        return np.concatenate([once, (root[-1] @ np.linalg.inv(root[0]) @ once)[1:]])

    def assert_seamless(self, clip):
        walker = clip.glb.walkers[0]
        for (node, _), keys in clip.tracks.items():
            if node != walker["root"]:
                np.testing.assert_array_equal(keys[0], keys[-1])
        seam = len(clip.times) - 1
        for leg in walker["legs"]:
            for node in leg["joints"]:
                bends = np.linalg.norm(np.diff(self.repeated(clip, node)[:, :3, 3], 2, 0), axis=1)
                self.assertLess(bends[seam - 1], 2 * np.delete(bends, seam - 1).max() + 1e-4)

    def test_a_loop_joins_up_and_has_the_speed_and_turn_asked_for(self):
        for rig, speed, turn, fps in (("human", 1.1, 20, 30), ("human", 3.3, 0, 23.976),
                                      ("quadruped", -0.4, -15, 25), ("hexapod", 0.5, 30, 29.97),
                                      ("mech", 0, 25, 60)):
            with self.subTest(rig=rig, speed=speed):
                glb = self.glb(f"--rig {rig} --loop --speed {speed} --turn {turn} --fps {fps}")
                clip = glb.clip()
                self.assert_seamless(clip)
                np.testing.assert_allclose(clip.times * fps, range(len(clip.times)), atol=1e-4)
                root, seconds = clip.world(glb.walkers[0]["root"]), clip.times[-1]
                np.testing.assert_allclose(root[0], np.eye(4), atol=1e-5)
                travel = np.linalg.norm(np.diff(root[:, :3, 3], axis=0), axis=1).sum()
                heading = np.degrees(np.arctan2(root[-1, 0, 2], root[-1, 2, 2]))
                self.assertAlmostEqual(travel / seconds, abs(speed), delta=0.002)
                self.assertAlmostEqual(heading / seconds, turn, delta=0.05)
                self.assertAlmostEqual(clip.extras["speed"], speed, delta=0.002)
                self.assertAlmostEqual(clip.extras["turn"], turn, delta=0.05)

    def test_feet_stay_planted_across_the_seam(self):
        glb = self.glb("--rig hexapod --set --fps 50")
        for name in SET[1:]:
            clip, events = glb.clip(name), self.steps[name]["events"]
            times = np.concatenate([clip.times, clip.times[1:] + clip.times[-1]])
            for index, leg in enumerate(glb.walkers[0]["legs"]):
                (down,), (up,) = ([event["time"] for event in events
                                   if event["leg"] == index and event["kind"] == kind]
                                  for kind in ("footfall", "lift_off"))
                up += clip.times[-1] * (up < down)
                places = self.repeated(clip, leg["foot"])[(times >= down) & (times < up - 0.02)]
                self.assertGreater(len(places), 5)
                self.assertLess(np.ptp(places[:, :3, 3], axis=0).max(), 1e-3, (name, index))

    def test_a_set_is_named_in_phase_and_says_its_speeds(self):
        glb = self.glb("--rig human --set")
        self.assertEqual(glb.names, SET)
        clips = {name: glb.clip(name) for name in SET}
        for name, clip in clips.items():
            self.assert_seamless(clip)
            self.assertEqual(clip.tracks.keys(), clips["walk"].tracks.keys())
            self.assertLessEqual(clip.extras.items(), self.steps[name].items())
            landings = [each for each in self.steps[name]["events"] if each["kind"] == "footfall"]
            self.assertEqual([event["leg"] for event in landings], [0, 1] * (name != "idle"))
            for event, phase in zip(landings, (0, 0.5)):
                self.assertAlmostEqual(event["time"] / clip.times[-1], phase, delta=0.04)
        signs = [tuple(np.sign(clip.extras[rate]) for rate in ("speed", "turn", "strafe"))
                 for clip in clips.values()]
        self.assertEqual(signs, [(0, 0, 0), (1, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1),
                                 (0, 1, 0), (0, -1, 0), (1, 1, 0), (1, -1, 0)])
        self.assertEqual([clips[name].extras["gait"] for name in ("walk", "run")], ["walk", "run"])
        self.assertGreater(clips["strafe_left"].places(glb.walkers[0]["root"])[-1, 0], 0.2)

    def test_an_idle_breathes_on_still_feet(self):
        glb = self.glb("--rig human --loop --speed 0")
        clip = glb.clip()
        self.assertGreater(np.ptp(clip.places(glb.bones()["head"]), axis=0).max(), 0.005)
        for leg in glb.walkers[0]["legs"]:
            self.assertLess(np.ptp(clip.places(leg["foot"]), axis=0).max(), 1e-4)

    def test_flags_retune_a_set(self):
        glb = self.glb("--rig human --set --speed 1 --turn 45 --strafe 0.3")
        for name, rate, value in (("walk", "speed", 1), ("turn_right", "turn", -45),
                                  ("strafe_left", "strafe", 0.3), ("idle", "speed", 0)):
            self.assertAlmostEqual(glb.clip(name).extras[rate], value, delta=abs(value) / 200)

    def test_a_member_of_a_group_loops_at_the_pace_of_its_own_height(self):
        mix = [{"rig": "robot", "height": 0.5, "share": 1}]
        self.write_scene(walkers=[{"rig": "mech", "height": 9, "group": {"count": 2, "mix": mix}}])
        pace = self.report("inspect robot --height 0.5")["pace"]
        for flag, name in ("--loop", "amble"), ("--clip walk", "walk"):
            speed = self.glb(f"scene.json --walker 1 {flag}").clip(name).extras["speed"]
            self.assertAlmostEqual(speed, pace, delta=pace / 50)

    def test_in_place_only_the_root_motion_goes(self):
        moving = self.glb("--rig robot --loop --turn 30").clip()
        glb = self.glb("--rig robot --loop --turn 30 --in-place")
        still, root = glb.clip(), glb.walkers[0]["root"]
        self.assertEqual(np.ptp(still.world(root), axis=0).max(), 0)
        self.assertEqual(still.extras, moving.extras)
        for (node, path), keys in moving.tracks.items():
            if node != root:
                np.testing.assert_array_equal(still.tracks[node, path], keys)

    def test_one_clip_of_the_set_goes_in_any_format(self):
        glb = self.glb("--rig human --set")
        self.amble("bake --rig human --clip run -o run.bvh")
        np.testing.assert_allclose(Bvh(self.folder / "run.bvh").places("ankle.L"),
                                   glb.clip("run").places(glb.bones()["ankle.L"]), atol=1e-4)

    def test_what_cannot_loop_is_refused(self):
        self.write_scene(walkers=[{"rig": "human"}, {"rig": "mech", "at": [9, 0]}])
        self.assert_refused("bake scene.json --loop -o a.glb", "a.glb", "--walker")
        self.assert_refused("bake --set -o a.bvh", "a.bvh", "--clip")
        self.assert_refused("bake --clip skip -o a.glb", "--clip", "strafe_left")
        self.assert_refused("bake --loop --with-ground -o a.glb", "a.glb", "ground")
