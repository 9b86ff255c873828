import os
import resource

from harness import CommandTest
from puppet import write_puppet


class Bake(CommandTest):
    def test_by_default_the_mech_walks_ten_seconds_at_its_pace(self):
        bake = self.bake("")
        self.assertEqual(len(bake.times), 301)
        self.assertAlmostEqual(bake.times[-1], 10, places=5)
        pace = self.report("inspect mech")["pace"]
        self.assertAlmostEqual(bake.final_hips()[2] / pace, 9.25, delta=0.75)

    def test_flags_stand_in_for_a_scene(self):
        self.write_grid("plateau.asc", [[50] * 3] * 3, cell=20)
        bake = self.bake("--rig human --height 3.5 --terrain plateau.asc --speed -1 --duration 4 "
                         "--fps 10")
        _, y, z = bake.final_hips()
        self.assertEqual(len(bake.times), 41)
        self.assertAlmostEqual(y, 50 + 3.5 / 2, delta=0.2)
        self.assertAlmostEqual(z, -3.5, delta=0.6)

    def test_a_positive_turn_goes_left(self):
        self.assertGreater(self.bake("--rig human --turn 20 --duration 4").final_hips()[0], 1)

    def test_a_scene_without_commands_stands_until_a_flag_drives_it(self):
        self.write_scene()
        self.assertAlmostEqual(self.bake("scene.json").final_hips()[2], 0, delta=0.1)
        self.assertGreater(self.bake("scene.json --speed 1").final_hips()[2], 3)

    def test_overriding_the_speed_keeps_the_halts(self):
        commands = [{"t": 1, "speed": 0.5}, {"t": 5, "speed": 0}]
        self.write_scene(duration=9, walkers=[{"rig": "human", "commands": commands}])
        self.assertAlmostEqual(self.bake("scene.json").final_hips()[2], 2, delta=0.4)
        self.assertAlmostEqual(self.bake("scene.json --speed 1.5").final_hips()[2], 6, delta=0.6)

    def test_hill_flags_replace_a_scenes_terrain_file(self):
        self.write_grid("plateau.asc", [[50] * 3] * 3, cell=20)
        self.write_scene(terrain={"file": "plateau.asc"})
        self.assertGreater(self.bake("scene.json").final_hips()[1], 50)
        self.assertLess(self.bake("scene.json --passes 0").final_hips()[1], 2)

    def test_the_ground_comes_only_on_request(self):
        meshes = len(self.bake("--duration 1").json["meshes"])
        self.assertEqual(len(self.bake("--duration 1 --with-ground").json["meshes"]), meshes + 1)

    def test_a_built_in_body_opens_again_with_its_legs_and_no_part_for_a_joint(self):
        for body in ("mech", "human", "robot", "quadruped", "hexapod"):
            with self.subTest(body):
                self.amble(f"bake --rig {body} --duration 0.5 -o {body}.glb")
                built, read = (self.report("inspect", name) for name in (body, f"{body}.glb"))
                self.assertEqual(read["type"], "rig")
                self.assertCountEqual([leg["names"] for leg in read["legs"]],
                                      [leg["names"] for leg in built["legs"]])
                self.assertAlmostEqual(read["leg_length"] / built["leg_length"], 1, delta=0.02)
                self.assertLessEqual({joint["name"] for joint in read["joints"]},
                                     {joint["name"] for joint in built["joints"]})

    def test_a_bake_with_its_ground_opens_again_as_the_body_or_as_a_level(self):
        write_puppet(self.folder / "ground.gltf")
        for rig in "human", "ground.gltf":
            with self.subTest(rig):
                line = f"bake --rig {rig} --terrain course --duration 0.1"
                self.amble(f"{line} -o a.glb")
                alone, again = self.report("inspect a.glb"), self.bake("--rig a.glb --duration 1")
                self.amble(f"{line} --with-ground -o a.glb")
                self.assertEqual(self.report("inspect a.glb"), alone)
                self.assertEqual(self.bake("--rig a.glb --duration 1").json["nodes"],
                                 again.json["nodes"])
                self.assertGreater(self.report("inspect a.glb --level-up y")["high"][2], 20)

    def test_a_bake_of_several_walkers_is_no_body(self):
        self.write_scene(duration=0.1, walkers=[{"rig": "human", "group": {"count": 2}}])
        self.amble("bake scene.json -o two.glb")
        self.assert_refused("check --rig two.glb", "a bake of 2 walkers", "--walker")

    def test_any_name_will_do(self):
        self.amble("bake --duration 1 -o", "холм 100%s.GLB", env=os.environ | {"LC_ALL": "C"})
        self.assertEqual(list(self.files()), ["холм 100%s.GLB"])

    def test_bad_files_are_named_and_the_old_output_stays(self):
        self.write("old.glb", "old")
        self.write("cut.json", '{"version": 1,\n"walkers": [')
        self.write_scene("field.json", walkers=[{"rig": "human", "hieght": 2}])
        self.write_scene("rig.json", walkers=[{"rig": "humna"}])
        self.assert_refused("bake none.json -o old.glb", "none.json", "No such file")
        self.assert_refused("bake human -o old.glb", "--rig human")
        self.assert_refused("bake stairs -o old.glb", "stairs", "--terrain")
        self.assert_refused("bake valley.tif -o old.glb", "valley.tif", "--terrain")
        self.assert_refused("bake cut.json -o old.glb", "cut.json", "2")
        self.assert_refused("bake field.json -o old.glb", "field.json", "walkers[0]", "hieght")
        self.assert_refused("bake rig.json --speed 1 -o old.glb", "rig.json", "walkers[0]", "humna")
        self.assert_refused("bake --terrain none.tif -o old.glb", "none.tif", "No such file")

    def test_a_terrain_with_nowhere_to_start_is_named(self):
        self.write_grid("lake.asc", [[1, 1, 1], [1, -9999, 1], [1, 1, 1]], cell=10)
        self.assert_refused("bake --terrain lake.asc -o walk.glb", "lake.asc", "no ground")

    def test_bad_outputs_are_named(self):
        self.assert_refused("bake -o nowhere/walk.glb", "nowhere/walk.glb")
        self.assert_refused("bake -o walk.fbx", "walk.fbx", ".glb")

    def test_running_out_of_room_leaves_the_old_output(self):
        self.write("old.glb", "old")
        self.assert_refused("bake -o old.glb", "old.glb", preexec_fn=lambda: resource.setrlimit(
            resource.RLIMIT_FSIZE, (4096, 4096)))

    def test_an_output_never_replaces_an_input(self):
        self.write_scene()
        self.write_grid("level.asc", [[0] * 3] * 3, cell=50)
        (self.folder / "scene.glb").symlink_to("scene.json")
        (self.folder / "level.glb").symlink_to("level.asc")
        self.assert_refused("bake scene.json -o scene.glb", "scene.glb", "input")
        self.assert_refused("bake --terrain level.asc -o ./level.glb", "level.glb", "input")
