import re
import unicodedata

import dummies
from harness import CommandTest


class Inspect(CommandTest):
    def test_a_built_in(self):
        rig = self.report("inspect human")
        self.assertAlmostEqual(rig["height"], 1.75, places=2)
        self.assertEqual([[rig["joints"][i]["role"] for i in leg["joints"]] for leg in rig["legs"]],
                         [["hip", "knee", "ankle"]] * 2)

    def test_the_limits_shown_are_allowed(self):
        for rig in ["mech", "human", "robot", "quadruped", "hexapod"]:
            limits = self.report(f"inspect {rig}")["limits"]
            text = self.amble(f"inspect {rig}").stdout
            printed = re.search(r"most (\S+) m/s ahead, (\S+) m/s sideways and (\S+)", text)
            for speed, strafe, turn in [printed.groups(),
                                        (limits["speed"], limits["strafe"], limits["turn"])]:
                self.amble(f"check --rig {rig} --passes 0 --duration 0.1 --speed {speed} "
                           f"--strafe {strafe} --turn {turn}")

    def test_the_tree_shows_each_joint_one_level_under_its_parent(self):
        joints = self.report("inspect mech")["joints"]
        tree = self.amble("inspect mech").stdout.splitlines()[-len(joints):]
        indents = {line.split()[0]: len(line) - len(line.lstrip()) for line in tree}
        for joint in joints[1:]:
            self.assertEqual(indents[joint["name"]], indents[joints[joint["parent"]]["name"]] + 2)

    def test_columns_line_up_after_names_in_any_script(self):
        names = {"spine": "上半身", "chest": "грудь", "neck": "nuque\u0301"}
        self.write("a.gltf", dummies.person(rename=lambda name: names.get(name, name)))
        text = self.amble("inspect a.gltf").stdout
        starts = re.findall(r"^(.* )(?:ball|hinge|fixed) ", text.split("Joints,")[1], re.MULTILINE)
        self.assertTrue(all(name in "".join(starts) for name in names.values()))
        widths = {sum(0 if unicodedata.combining(letter) else
                      1 + (unicodedata.east_asian_width(letter) == "W") for letter in start)
                  for start in starts}
        self.assertEqual(len(widths), 1)

    def test_a_grid_with_no_extension(self):
        self.write_grid("valley", [[1, 2], [3, 4]])
        self.write_grid("mech", [[1, 2], [3, 4]])
        self.assertEqual([self.report(f"inspect {name}")["type"] for name in ("valley", "mech")],
                         ["grid", "rig"])

    def test_a_flag_for_another_kind_of_file_is_refused(self):
        self.write_grid("a.asc", [[1, 2], [3, 4]])
        self.write("dog.urdf", dummies.dog())
        self.assert_refused("inspect a.asc --cell 2 --export a.json", "--cell", "--export")
        self.assert_refused("inspect dog.urdf --cell 2", "--cell", "dog.urdf is not")
        self.write_scene()
        self.write("slip.json", '{"model": "dog.urdf",}')
        self.assert_refused("inspect scene.json --height 2", "--height", "scene.json is a scene")
        self.assert_refused("inspect slip.json --height 2", "slip.json: line 1")
        self.assert_refused("inspect mech --step 2", "--step", "mech is not")
        self.assert_refused("inspect dog.urdf --package-path nowhere", "nowhere is not a folder")

    def test_a_grid_leaves_out_cells_without_data(self):
        self.write_grid("grid.asc", [[1.25, 2, -9999], [-3.5, 1234.567, 6]], cell=300)
        self.assertEqual(self.report("inspect grid.asc"),
                         {"type": "grid", "columns": 3, "rows": 2, "cell": [300, 300], "min": -3.5,
                          "max": 1234.567, "no_data": 1,
                          "heights": [-3.5, 1234.567], "format": "ESRI ASCII", "image": False,
                          "file_columns": 3, "file_rows": 2})
        self.assertIn("3 columns by 2 rows", self.amble("inspect grid.asc").stdout)

    def test_a_scene(self):
        self.write_scene(duration=2.5, walkers=[{"rig": "mech", "at": [1, 2], "heading": 30}])
        scene = self.report("inspect scene.json")
        self.assertEqual((scene["duration"], scene["terrain"]["passes"]), (2.5, 0))
        self.assertEqual(scene["walkers"],
                         [{"rig": "mech", "count": 1, "at": [1, 2], "heading": 30, "commands": 0}])
        self.assertIn("mech at (1, 2)", self.amble("inspect scene.json").stdout)

    def test_what_cannot_be_read_is_named(self):
        self.write("cut.asc", "ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n")
        self.write("Fox.glb", "glTF")
        self.write_scene(walkers=[{"rig": "mech", "at": [9999, 0]}])
        self.assert_refused("inspect mehc", "mehc", "mech")
        self.assert_refused("inspect none.tif", "none.tif", "No such file")
        self.assert_refused("inspect cut.asc", "cut.asc")
        self.assert_refused("inspect Fox.glb", "Fox.glb", "cannot be read as glTF")
        self.assert_refused("inspect scene.json", "scene.json", "walkers[0].at")
