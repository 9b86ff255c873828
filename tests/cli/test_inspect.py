import re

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
        self.assert_refused("inspect Fox.glb", "Fox.glb", "not glTF")
        self.assert_refused("inspect scene.json", "scene.json", "walkers[0].at")
