"""Rig files that name a model, and what `inspect` says of models."""

import csv
import json
import subprocess

import numpy as np

import dummies
from harness import AMBLE, PATIENCE, CommandTest


class ModelTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("person.gltf", dummies.person())
        self.write("dog.urdf", dummies.dog())

    def amble(self, line, *words, status=0, **options):
        """As the harness's, but it lets warnings pass."""
        done = subprocess.run([AMBLE, *line.split(), *words], cwd=self.folder, text=True,
                              capture_output=True, timeout=PATIENCE, **options)
        self.assertEqual(done.returncode, status, f"{line}: {done.stderr}")
        if status == 0:
            self.assertRegex(done.stderr, r"\A(amble: warning: .*\n)*\Z")
        return done

    def export(self, rig, flags=""):
        self.amble(f"inspect {rig} --export export.json {flags}")
        return json.loads((self.folder / "export.json").read_text())

    def found_with(self, **fields):
        self.write("rig.json", json.dumps({"version": 1} | fields))
        return self.report("inspect rig.json")

    def joint(self, report, name):
        (joint,) = [joint for joint in report["joints"] if joint["name"] == name]
        return joint

    def assert_same_walk(self, first, second):
        a, b = (self.bake(f"--rig {rig} --turn 15 --duration 3") for rig in (first, second))
        self.assertEqual(a.tracks.keys(), b.tracks.keys())
        for track, keys in a.tracks.items():
            np.testing.assert_allclose(b.tracks[track], keys, rtol=0, atol=1e-3)


class Exports(ModelTest):
    def test_an_export_walks_as_its_model_does(self):
        for model in "person.gltf", "dog.urdf":
            self.assertEqual(self.export(model)["model"], model)
            self.assert_same_walk(model, "export.json")

    def test_bones_without_a_name_of_their_own_go_by_number(self):
        for rename in (lambda name: None), (lambda name: name.split(".")[0]):
            self.write("person.gltf", dummies.person(rename=rename))
            self.assertEqual(sorted(leg["hip"] for leg in self.export("person.gltf")["legs"]),
                             [6, 13])
            self.assert_same_walk("person.gltf", "export.json")

    def test_an_export_of_a_rig_file_keeps_its_overrides_from_another_folder(self):
        (self.folder / "rigs").mkdir()
        self.write("rigs/low.json", json.dumps({
            "model": "..\\dog.urdf", "crouch": 0.35, "style": "sneak", "height": 0.9,
            "packages": ["."], "bones": [{"bone": "fl_hip_joint", "limits": [-20, 25]}]}))
        export = self.export("rigs/low.json")
        self.assertEqual((export["model"], export["packages"], export["bones"]),
                         ("dog.urdf", ["rigs/."], [{"bone": "fl_hip", "limits": [-20, 25]}]))
        self.assert_same_walk("rigs/low.json", "export.json")

    def test_it_takes_a_height_and_never_replaces_its_input(self):
        self.export("person.gltf", "--height 0.6")
        self.assertAlmostEqual(self.report("inspect export.json")["height"], 0.6, places=3)
        self.assert_refused("inspect export.json --export export.json", "one of the inputs")
        self.assert_refused("inspect human --export human.glb", "human.glb", ".json")
        self.amble("bake --rig person.gltf --duration 0.1 -o person.glb")
        self.export("person.glb")
        self.assert_refused("bake --rig export.json -o person.glb", "one of the inputs")


class Overrides(ModelTest):
    def test_forward(self):
        self.assertEqual(self.report("inspect person.gltf")["forward"], [0, 0, 1])
        turned = self.found_with(model="person.gltf", forward="-z")
        self.assertEqual(turned["forward"], [0, 0, -1])
        self.assertLess(self.joint(turned, "thigh.L")["position"][0], 0)

    def test_knees(self):
        for model, hip, knee in [("person.gltf", "thigh.L", "shin.L"),
                                 ("dog.urdf", "fl_hip", "fl_shin")]:
            rig = self.export(model)
            for way, sign in ("forward", 1), ("backward", -1):
                rig["legs"] = [leg | {"knee": way} for leg in rig["legs"]]
                found = self.found_with(**rig)
                self.assertTrue(all(sign * leg["knee"][2] > 0.9 for leg in found["legs"]))
                knee_z, hip_z = (self.joint(found, name)["position"][2] for name in (knee, hip))
                self.assertGreater(sign * (knee_z - hip_z), 0, f"{model} {way}")

    def test_stance_and_crouch(self):
        for model, foot in ("person.gltf", "foot.L"), ("dog.urdf", "fl_foot"):
            rig = self.export(model)
            rig.pop("height", None)
            before = self.found_with(**rig)
            rig["legs"][0]["stance"] = [0.1, 0, 0]
            moved = self.joint(self.found_with(**rig), foot)["position"][0]
            self.assertAlmostEqual(moved - self.joint(before, foot)["position"][0],
                                   0.1 * before["leg_length"], delta=0.015)
            self.assertLess(self.found_with(model=model, crouch=0.4)["height"],
                            before["height"] - 0.02)

    def test_roles_and_limits(self):
        found = self.found_with(model="person.gltf", bones=[
            {"bone": "head", "role": "mount", "limits": {"y": [-10, 20]}}])
        head = self.joint(found, "head")
        self.assertEqual((head["role"], head["low"][1], head["high"][1]), ("mount", -10, 20))

    def test_a_robot_walks_inside_narrowed_limits(self):
        def swing(rig):
            self.amble(f"bake --rig {rig} --passes 0 --turn 20 --duration 4 -o walk.csv")
            with open(self.folder / "walk.csv") as file:
                return np.degrees([abs(float(row["fl_hip_joint"])) for row in csv.DictReader(file)])

        limit = round(0.7 * swing("dog.urdf").max(), 1)
        self.found_with(model="dog.urdf", bones=[{"bone": "fl_hip", "limits": [-limit, limit]}])
        self.assertLessEqual(swing("rig.json").max(), limit + 1e-3)

    def test_mistakes(self):
        self.write("twins.gltf", dummies.person(rename=lambda name: name.split(".")[0]))
        legs = [{"hip": "thigh.L"}, {"hip": "thigh.R"}]
        for fields, says in [
                ({"legs": [{"hip": "tigh.L"}, legs[1]]},
                 'legs[0].hip: there is no bone "tigh.L"; did you mean "thigh.L"?'),
                ({"legs": [legs[0], {"hip": 99}]}, "legs[1].hip: there is no bone 99"),
                ({"legs": legs[:1]}, "from two to eight"),
                ({"legs": [legs[0], legs[1] | {"ankle": "head"}]}, "under its hip"),
                ({"legs": [legs[0], legs[1] | {"knee": "+z"}]}, 'legs[1].knee: expected "forward"'),
                ({"up": "y", "forward": "y"}, "forward"),
                ({"bones": [{"bone": "head"}, {"bone": 4}]}, "bones[1]: this bone is listed twice"),
                ({"model": "twins.gltf", "bones": [{"bone": "shin"}]}, "bones 7 and 14 are both")]:
            self.write("rig.json", json.dumps({"model": "person.gltf"} | fields))
            self.assert_refused("inspect rig.json", "rig.json", says)

    def test_a_rig_file_and_a_scene_are_not_taken_for_each_other(self):
        self.export("human")
        self.write_scene()
        self.assert_refused("check export.json", "export.json", "a rig file", "--rig")
        self.assert_refused("check --rig scene.json", "scene.json", "a scene")


class Inspecting(ModelTest):
    def test_a_character(self):
        found = self.report("inspect person.gltf")
        self.assertEqual(sorted(leg["names"] for leg in found["legs"]),
                         [["thigh.L", "shin.L", "foot.L"], ["thigh.R", "shin.R", "foot.R"]])
        text = " ".join(self.amble("inspect person.gltf").stdout.split())
        self.assertIn("up is +Y and forward is +Z", text)
        self.assertIn("thigh.L > shin.L > foot.L; knee points forward", text)
        self.assertTrue(found["findings"])
        for finding in found["findings"]:
            self.assertIn(finding["text"], text)

    def test_an_implausible_size_suggests_a_height(self):
        self.write("giant.gltf", dummies.person(scale=100))
        self.assertIn("--height", self.amble("inspect giant.gltf").stderr)
        self.assertIn("--height", " ".join(self.report("inspect giant.gltf")["warnings"]))
        self.export("giant.gltf")
        self.assertIn("--height", self.amble("inspect export.json").stderr)
        self.found_with(model="giant.gltf", height=40)
        for fine in "giant.gltf --height 1.5", "person.gltf", "rig.json":
            self.assertNotIn("--height", self.amble(f"inspect {fine}").stderr)

    def test_two_hundred_bones_fit_on_a_screen_unless_all_are_asked_for(self):
        self.write("hands.gltf", dummies.person(fingers=30))
        self.assertLess(len(self.amble("inspect hands.gltf").stdout.splitlines()), 70)
        self.assertIn("finger29_2.R", self.amble("inspect hands.gltf --all").stdout)

    def test_a_robot(self):
        done = self.amble("inspect dog.urdf")
        self.assertRegex(done.stdout, r"fl_hip_joint +hinge +-45\.8 to 45\.8 .* 1145\.9\n")
        self.assertRegex(done.stdout, r"mast_joint +slide +0\.000 to 0\.250")
        self.assertIn("mast.obj", done.stderr)
        mast = self.joint(self.report("inspect dog.urdf"), "mast")
        self.assertEqual((mast["kind"], mast["mechanics"]["high"]), ("slide", 0.25))
