"""A character's file walks unedited, and its bake goes back onto it."""

import itertools
import json
import re
import subprocess

import numpy as np

import characters
import dummies
from characters import PREFIX
from harness import AMBLE, CommandTest
from skinning import Glb

WALK = "--passes 0 --duration 3 --speed 1.2"


class Characters(CommandTest):
    def setUp(self):
        super().setUp()
        self.source, buffer = characters.gltf()
        (self.folder / "person.glb").write_bytes(characters.glb(self.source, buffer))
        (self.folder / "suit.png").write_bytes(characters.picture())
        self.write("person.fbx", characters.fbx())

    def baked(self, line):
        self.amble(f"bake {line} -o baked.glb")
        return Glb(self.folder / "baked.glb")

    def assert_walks_with_arms_down(self, rig):
        bake = self.baked(f"--rig {rig} {WALK}")
        legs = bake.json["extras"]["amble"]["walkers"][0]["legs"]
        self.assertCountEqual([bake.names[leg["joints"][0]] for leg in legs],
                              [PREFIX + "LeftUpLeg", PREFIX + "RightUpLeg"])
        for frame in range(0, 91, 6):
            place = {bake.names[node]: matrix[:3, 3] for node, matrix in bake.pose(frame).items()}
            for side in "Left", "Right":
                arm = place[f"{PREFIX}{side}Hand"] - place[f"{PREFIX}{side}Arm"]
                self.assertLess(arm[1], -0.7 * np.linalg.norm(arm))
                self.assertLess(abs(arm[0]), 0.35 * np.linalg.norm(arm))
            skin = bake.vertices(frame)
            self.assertAlmostEqual(skin[:, 1].min(), 0, delta=0.005)
            self.assertAlmostEqual(skin[:, 1].max(), 1.7, delta=0.08)
            self.assertLess(np.ptp(skin[:, 0]), 0.9)
        self.assertGreater(place[PREFIX + "Hips"][2], 2.5)
        self.assertGreater(place[PREFIX + "LeftArm"][0], place[PREFIX + "RightArm"][0])

    def assert_has_picture(self, bake):
        (image,) = bake.json["images"]
        self.assertEqual(bake.view(image["bufferView"]), characters.picture())

    def test_a_mixamo_style_fbx_walks_with_its_arms_down(self):
        self.assert_walks_with_arms_down("person.fbx")

    def test_so_does_one_with_z_up(self):
        self.write("z.FBX", characters.fbx(z_up=True).replace("\n", "\r\n"))
        self.assert_walks_with_arms_down("z.FBX")

    def test_so_does_a_glb_with_two_skins(self):
        self.assert_walks_with_arms_down("person.glb")

    def write_with_boxes(self, name, boxes, size=1):
        """The person, with rigid boxes that hang from no bone. Each has a pivot, a middle from
        there, half its sides, and the box that it hangs from."""
        document, buffer = characters.gltf()
        (armature,) = [node for node in document["nodes"] if node["name"] == "Armature"]
        armature["matrix"] = np.diag([size / 100] * 3 + [1]).ravel().tolist()
        corners = np.array(list(itertools.product([-1, 1], repeat=3)), "<f4")
        data = corners[np.ravel(characters.BOX_TRIANGLES)].tobytes()

        def add(kind, **item):
            document[kind].append(item)
            return len(document[kind]) - 1

        view = add("bufferViews", buffer=0, byteOffset=len(buffer), byteLength=len(data))
        places = add("accessors", bufferView=view, type="VEC3", count=36, componentType=5126)
        mesh = add("meshes", primitives=[{"attributes": {"POSITION": places}}])
        children = {None: document["scenes"][0]["nodes"]}
        for index, (pivot, middle, half, parent) in enumerate(boxes):
            children[index] = [add("nodes", name="Box", mesh=mesh, translation=middle, scale=half)]
            children[parent].append(add("nodes", translation=pivot, children=children[index]))
        document["buffers"][0]["byteLength"] += len(data)
        (self.folder / name).write_bytes(characters.glb(document, buffer + data))

    def write_with_box(self, name, middle, half):
        self.write_with_boxes(name, [([0, 0, 0], middle, half, None)])

    def run_warned(self, line):
        done = subprocess.run([AMBLE, *line.split()], check=True, cwd=self.folder,
                              capture_output=True, text=True)
        self.assertRegex(done.stderr, r'\A[^\n]*the mesh "Box" is left out[^\n]*\n\Z')
        return done.stdout

    def test_a_stray_mesh_changes_neither_the_legs_nor_the_size(self):
        alone = self.report("inspect person.glb")
        strays = {"around the feet": ([0, 0, 0], [1, 1, 1]),
                  "a plinth": ([0, -0.05, 0], [0.4, 0.05, 0.4]),
                  "a post": ([0.5, 1.2, 0], [0.05, 1.2, 0.05]),
                  "a lamp": ([0, 4, 0], [0.2, 0.2, 0.2]),
                  "a canopy": ([0, 1.8, 0], [3, 0.1, 3])}
        for kind, box in strays.items():
            with self.subTest(kind):
                self.write_with_box("stray.glb", *box)
                found = json.loads(self.run_warned("inspect stray.glb --json"))
                for field in "height", "legs", "joints":
                    self.assertEqual(found[field], alone[field])

    def test_a_bake_leaves_a_stray_mesh_out(self):
        self.write_with_box("stray.glb", [0, 0, 0], [1, 1, 1])
        self.run_warned(f"bake --rig stray.glb {WALK} -o stray_bake.glb")
        np.testing.assert_array_equal(Glb(self.folder / "stray_bake.glb").vertices(-1),
                                      self.baked(f"--rig person.glb {WALK}").vertices(-1))

    def test_a_loose_hat_is_worn(self):
        self.write_with_box("hat.glb", [0, 1.8, 0], [0.1, 0.1, 0.1])
        self.assertAlmostEqual(self.report("inspect hat.glb")["height"], 1.9, delta=0.01)
        bake = self.baked(f"--rig hat.glb {WALK}")
        self.assertGreater(bake.pose(-1)[bake.names.index("Box")][2, 3], 2.5)

    def test_a_rigid_toy_is_not_taken_for_clutter_around_a_small_skin(self):
        toy = [([0, 1, 0], [0, 0.4, 0], [0.2, 0.4, 0.1], None)]
        for x in 0.15, -0.15:
            toy.append(([x, 0, 0], [0, -0.25, 0], [0.05, 0.25, 0.05], 0))
            toy.append(([0, -0.5, 0.02], [0, -0.25, 0], [0.05, 0.25, 0.05], len(toy) - 1))
        self.write_with_boxes("toy.glb", toy, size=0.02)
        done = subprocess.run([AMBLE, "inspect", "toy.glb", "--json"], check=True, cwd=self.folder,
                              capture_output=True, text=True)
        self.assertNotIn("left out", done.stderr)
        self.assertAlmostEqual(json.loads(done.stdout)["height"], 1.8, delta=0.03)

    def test_a_bake_keeps_all_of_a_gltf(self):
        bake = self.baked(f"--rig person.glb {WALK}")
        first = bake.json["extras"]["amble"]["walkers"][0]["root"] + 1
        self.assertEqual(len(bake.nodes), first + len(self.source["nodes"]))
        for node, given in zip(bake.nodes[first:], self.source["nodes"]):
            for field in "name", "extras", "mesh", "skin":
                self.assertEqual(node.get(field), given.get(field))
            self.assertEqual([child - first for child in node.get("children", [])],
                             given.get("children", []))
        for field in "materials", "textures", "samplers":
            self.assertEqual(bake.json[field], self.source[field])
        self.assertCountEqual(bake.json["extensionsUsed"], self.source["extensionsUsed"])
        self.assertEqual(bake.json["asset"]["copyright"], "CC0")
        self.assert_has_picture(bake)
        mesh = bake.json["meshes"][0]
        self.assertEqual((mesh["weights"], mesh["extras"]), ([0.5], {"targetNames": ["Belly"]}))
        (primitive,) = mesh["primitives"]
        np.testing.assert_allclose(bake.values(primitive["attributes"]["POSITION"]),
                                   characters.Person().vertices, rtol=1e-6)
        self.assertEqual(bake.values(primitive["targets"][0]["POSITION"])[:3].tolist(),
                         [[0, 0, 0], [0, 0, 5], [0, 0, 0]])
        np.testing.assert_allclose(bake.values(primitive["attributes"]["WEIGHTS_0"]).sum(axis=1),
                                   1, atol=2e-7)
        self.assertFalse(any("sparse" in accessor for accessor in bake.json["accessors"]))

    def test_a_bake_keeps_all_of_an_fbx(self):
        (self.folder / "suit.png").unlink()
        bake = self.baked(f"--rig person.fbx {WALK}")
        self.assertLessEqual({"Body", *characters.Person().names}, set(bake.names))
        self.assertEqual([material["name"] for material in bake.json["materials"]], ["Suit"])
        self.assert_has_picture(bake)
        (mesh,) = bake.json["meshes"]
        self.assertEqual(mesh["extras"], {"targetNames": ["Belly"]})
        offsets = bake.values(mesh["primitives"][0]["targets"][0]["POSITION"])
        self.assertEqual(np.unique(offsets, axis=0).tolist(), [[0, 0, 0], [0, 0, 5]])

    def test_its_own_clips_come_only_on_request(self):
        for rig in "person.glb", "person.fbx":
            self.assertEqual(len(self.baked(f"--rig {rig} {WALK}").json["animations"]), 1)
            bake = self.baked(f"--rig {rig} {WALK} --keep-clips")
            _, clip = bake.json["animations"]
            self.assertEqual(clip["name"], "Hop")
            (moves,) = [each for each in clip["channels"]
                        if each["target"]["path"] == "translation"]
            self.assertEqual(bake.names[moves["target"]["node"]], PREFIX + "Hips")
            sampler = clip["samplers"][moves["sampler"]]
            self.assertAlmostEqual(bake.values(sampler["input"])[-1, 0], 1, places=4)
            self.assertAlmostEqual(bake.values(sampler["output"])[-1, 0], 30, places=4)

    def test_walkers_share_meshes_and_have_skins_of_their_own(self):
        rigs = ["person.fbx", "person.glb", "person.glb"]
        self.write_scene(duration=1, walkers=[{"rig": rig, "at": [10 * index, 0]}
                                              for index, rig in enumerate(rigs)])
        bake = self.baked("scene.json")
        self.assertEqual([len(bake.json[name]) for name in ("meshes", "skins", "images")],
                         [3, 5, 2])
        self.assertEqual(bake.json["materials"][1]["extensions"]["KHR_materials_sheen"],
                         {"sheenColorTexture": {"index": 1}})
        self.assertEqual(set(np.round(bake.vertices(0)[:, 0] / 10)), {0, 1, 2})

    def test_a_level_is_baked_as_it_is_walked_on(self):
        self.write("floor.obj", "v -5 -5 1\nv 5 -5 1\nv 5 5 1\nv -5 5 1\nf 1 2 3 4\n")
        bake = self.baked("--rig person.glb --terrain floor.obj --level-up z --level-scale 2 "
                          "--duration 1 --with-ground")
        np.testing.assert_allclose(bake.vertices(0).min(axis=0), [-10, 2, -10], atol=0.005)

    def test_a_missing_texture_warns_once_and_is_left_out(self):
        (self.folder / "suit.png").unlink()
        self.write("person.fbx", characters.fbx(embedded=False))
        for rig in "person.glb", "person.fbx":
            self.write_scene(duration=1, walkers=[{"rig": rig}, {"rig": rig, "at": [2, 0]}])
            done = subprocess.run([AMBLE, "bake", "scene.json", "-o", "baked.glb"], check=True,
                                  cwd=self.folder, capture_output=True, text=True)
            self.assertRegex(done.stderr, r"\A[^\n]*suit.png is left out: it is missing\n\Z")
            self.assertNotIn("Texture", str(Glb(self.folder / "baked.glb").json["materials"]))

    def test_check_measures_the_skin_of_the_feet(self):
        (sound,) = self.report(f"check --rig person.glb {WALK}")["walkers"]
        self.assertLess(sound["slide_percent"], 0.5)
        self.assertLess(sound["penetration"], 0.002)
        self.assertGreater(sound["travel"], 5)
        sink = {"t": 0, "edit": {"joint": PREFIX + "LeftToeBase", "translation": [0, -0.03, 0]}}
        self.write_scene(duration=1, walkers=[{"rig": "person.glb", "commands": [sink]}])
        (sunk,) = self.report("check scene.json")["walkers"]
        self.assertAlmostEqual(sunk["penetration"], 0.03, delta=0.001)

    def test_a_robots_ball_foot_slides_only_when_its_center_does(self):
        self.write("dog.urdf", re.sub("<mesh [^>]*>", '<sphere radius="0.01"/>', dummies.dog()))
        (walking,) = self.report("check --rig dog.urdf --passes 0 --duration 3")["walkers"]
        self.assertLess(walking["slide_percent"], 0.1)
        drags = [{"t": step / 10, "edit": {"joint": "base", "translation": [step / 100, 0, 0]}}
                 for step in range(10)]
        self.write_scene(duration=1, walkers=[{"rig": "dog.urdf", "commands": drags}])
        (dragged,) = self.report("check scene.json")["walkers"]
        self.assertGreater(dragged["slide"], 0.3)
