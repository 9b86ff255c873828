"""Run inside Blender by test_blender_addon.py: installs the zip, and uses it as an animator would.

Usage: blender -b -P blender_addon_cases.py -- ZIP [CASE...], in an empty folder
"""

import json
import math
import os
import sys
import unittest
from pathlib import Path

import bpy
import numpy as np
from mathutils import Euler, Matrix

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent))
import blender_stage as stage  # noqa: E402

ZIP, *CASES = sys.argv[sys.argv.index("--") + 1:]
MILLIMETRE = 1e-3
LIMITS = {"slide": 3 * MILLIMETRE, "hover": 10 * MILLIMETRE, "sink": 10 * MILLIMETRE}
CLIPS = {"idle", "walk", "run", "backward", "strafe_left", "strafe_right", "turn_left",
         "turn_right", "walk_left", "walk_right"}
BLOCKS = ("objects", "meshes", "armatures", "curves", "actions", "shape_keys")
IS_EXTENSION = bpy.app.version >= (4, 2, 0)
MODULE = "bl_ext.user_default.amble" if IS_EXTENSION else "amble"


def setUpModule():
    if IS_EXTENSION:
        bpy.ops.extensions.package_install_files(filepath=ZIP, repo="user_default")
    else:
        bpy.ops.preferences.addon_install(filepath=ZIP)
    bpy.ops.preferences.addon_enable(module=MODULE)


def part(name):
    return sys.modules[f"{MODULE}.{name}"]


def preferences():
    return bpy.context.preferences.addons[MODULE].preferences


def empty_scene():
    for blocks in (getattr(bpy.data, kind) for kind in BLOCKS):
        for block in list(blocks):
            blocks.remove(block)
    scene = bpy.context.scene
    scene.timeline_markers.clear()
    scene.property_unset("amble")
    scene.unit_settings.scale_length = 1
    scene.render.fps, scene.render.fps_base = 24, 1
    scene.frame_start, scene.frame_end = 1, 50
    return scene


def inventory():
    return {kind: sorted(getattr(bpy.data, kind).keys()) for kind in BLOCKS}


def rig_state(armature):
    return {"object": [*map(tuple, armature.matrix_basis), armature.data.pose_position],
            "bones": [(bone.name, bone.rotation_mode, bone.bone.use_connect,
                       [*map(tuple, bone.bone.matrix_local)],
                       [(each.name, each.mute, each.influence) for each in bone.constraints])
                      for bone in armature.pose.bones]}


def read_back(path):
    """Gives the armature and the skin of an FBX, in an empty scene."""
    empty_scene()
    bpy.ops.import_scene.fbx(filepath=path)
    return bpy.data.objects["Armature"], bpy.data.objects["Skin"]


def top_transform(path):
    """What an engine finds on the FBX's top node. Blender's importer would hide it."""
    from io_scene_fbx.parse_fbx import parse
    objects = next(each for each in parse(path)[0].elems if each.id == b"Objects")
    model = next(each for each in objects.elems
                 if each.id == b"Model" and each.props[1].startswith(b"Armature\0"))
    table = next(each for each in model.elems if each.id == b"Properties70")
    found = {each.props[0]: each.props[4:] for each in table.elems}
    return found.get(b"Lcl Rotation", [0] * 3), found.get(b"Lcl Scaling", [1] * 3)


class AddOn(unittest.TestCase):
    def setUp(self):
        self.scene = empty_scene()
        self.settings = self.scene.amble
        preferences().program = ""

    def set_stage(self, armature, units=1, **curve):
        self.armature = self.settings.armature = armature
        self.settings.ground = stage.add_hills(units)
        self.settings.curve = stage.add_curve(units=units, **curve)
        self.metres = 1 / units
        self.heights = stage.surface_of(self.settings.ground, self.metres)

    def odd_character(self):
        """In centimetres with Y up, as from an FBX; then scaled, turned, tilted and parented."""
        inner = Matrix.Rotation(-math.pi / 2, 4, "X") @ Matrix.Scale(100, 4)
        armature = stage.add_character(inner)
        armature.parent = stage.link("Holder", None)
        armature.parent.matrix_world = Matrix.LocRotScale((4, 5, 2), Euler((0.2, 0, 2)), [0.6] * 3)
        armature.matrix_basis = Matrix.Scale(2, 4) @ inner.inverted()
        modes = ["ZXY", "QUATERNION", "AXIS_ANGLE", "XYZ"]
        for index, bone in enumerate(armature.pose.bones):
            bone.rotation_mode = modes[index % len(modes)]
        armature.data.bones["shin.L"].use_inherit_rotation = False
        armature.data.bones["thigh.R"].inherit_scale = "NONE"
        armature.data.bones["hips"].use_local_location = False
        return armature

    def warnings(self):
        return [message.text for message in self.settings.messages if message.icon == "ERROR"]

    def bake(self, operator="bake"):
        self.assertEqual(getattr(bpy.ops.amble, operator)(), {"FINISHED"})
        self.assertEqual(self.warnings(), [])
        return self.armature.animation_data.action

    def assert_planted(self, label, tracks, stances):
        self.assertGreater(len(stances), 6)
        found = stage.footing(tracks, self.heights, stances)
        print(f"{label}: " + ", ".join(f"{name} {value / MILLIMETRE:.2f} mm"
                                       for name, value in found.items()))
        for name, limit in LIMITS.items():
            self.assertLess(found[name], limit, name)

    def assert_walks(self, label, action):
        tracks = stage.foot_tracks(bpy.data.objects["Skin"], action, self.metres)
        self.assert_planted(label, tracks, stage.stances_of(action))
        return tracks

    def assert_refused(self, *mentions):
        before = inventory()
        with self.assertRaises(RuntimeError) as caught:
            bpy.ops.amble.bake()
        print(str(caught.exception).strip())
        self.assertNotIn("Traceback", str(caught.exception))
        for mention in mentions:
            self.assertIn(mention, str(caught.exception))
            self.assertIn(mention, self.settings.messages[0].text)
        self.assertEqual(inventory(), before)

    def test_feet_stay_planted_in_blender_and_in_each_fbx(self):
        self.set_stage(self.odd_character())
        for name in ("Basis", "Smile"):
            bpy.data.objects["Skin"].shape_key_add(name=name).value = 0
        self.settings.speed = 1.1
        action = self.bake()
        tracks, stances = self.assert_walks("Blender", action), stage.stances_of(action)
        hips = stage.bone_track(self.armature, action, "hips")
        for knot in stage.CURVE:
            self.assertLess(np.linalg.norm(hips[:, :2] - knot[:2], axis=1).min(), 0.12)
        self.assertGreater(np.ptp(hips[:, 2]), 0.2, "the ground should not be level")
        pace = np.linalg.norm(np.diff(hips[:, :2], axis=0), axis=1)[40:120].mean() * 24
        self.assertAlmostEqual(pace, 1.1, delta=0.12)
        self.assertEqual(len(self.scene.timeline_markers), len(action.pose_markers))
        self.assertGreaterEqual(self.scene.frame_end, action.frame_range[1])

        before = inventory(), rig_state(self.armature), bpy.context.selected_objects
        exports = [("UNITY", False), ("UNITY", True), ("UNREAL", True)]
        for engine, has_root in exports:
            self.settings.engine, self.settings.root_bone = engine, has_root
            bpy.ops.amble.export_fbx(filepath=f"{engine}{has_root}.fbx")
        self.assertEqual((inventory(), rig_state(self.armature), bpy.context.selected_objects),
                         before)
        for engine, has_root in exports:
            armature, skin = read_back(f"{engine}{has_root}.fbx")
            self.assertIn("Smile", skin.data.shape_keys.key_blocks)
            take = armature.animation_data.action
            exported = stage.foot_tracks(skin, take)
            self.assert_planted(f"{engine} FBX", exported, stances)
            print(f"  from Blender's: {np.abs(exported - tracks).max() / MILLIMETRE:.3f} mm")
            self.assertLess(np.abs(exported - tracks).max(), MILLIMETRE)
            tops = [bone.name for bone in armature.data.bones if not bone.parent]
            self.assertEqual(tops, ["root" if has_root else "hips"])
            rotation, scale = top_transform(f"{engine}{has_root}.fbx")
            np.testing.assert_allclose(scale, 1, atol=1e-5)
            if engine == "UNITY":
                np.testing.assert_allclose(rotation, 0, atol=1e-3)
            if has_root:
                root = stage.bone_track(armature, take, "root")
                self.assertLess(np.abs(self.heights(root)).max(), 0.08)
                self.assertLess(np.linalg.norm((root - hips)[:, :2], axis=1).max(), 0.15)

    def test_scene_units_frame_rate_mirroring_and_a_cyclic_curve(self):
        self.scene.unit_settings.scale_length = 0.01
        self.scene.render.fps, self.scene.render.fps_base = 30, 1.001
        self.scene.frame_start = 20
        armature = stage.add_character()
        armature.scale = (-100, 100, 100)
        ring = [(1.5, 0, 0), (0, 1.5, 0), (-1.5, 0, 0), (0, -1.5, 0)]
        self.set_stage(armature, units=100, points=ring, cyclic=True)
        self.settings.curve.data.bevel_depth = 2
        self.settings.laps, self.settings.style = 2, "march"
        action = self.bake()
        self.assertEqual(action.frame_range[0], 20)
        self.assert_walks("Centimetres", action)
        hips = stage.bone_track(armature, action, "hips")
        turned = np.unwrap(np.arctan2(hips[:, 1], hips[:, 0]))
        self.assertAlmostEqual(turned[-1] - turned[0], 4 * math.pi, delta=0.15)

    def test_ik_controls_are_carried_along(self):
        self.set_stage(stage.add_character())
        stage.add_leg_controls(self.armature)
        before = rig_state(self.armature)
        self.assert_walks("IK", self.bake())
        self.assertEqual(rig_state(self.armature), before)

    def test_a_constraint_that_fights_is_named_and_can_be_muted(self):
        self.set_stage(stage.add_character())
        ik = self.armature.pose.bones["shin.L"].constraints.new("IK")
        ik.name, ik.target, ik.chain_count = "Pin", stage.link("Peg", None), 2
        bpy.ops.amble.bake()
        self.assertRegex(self.warnings()[0], '"Pin" on "shin.L".*Mute Constraints')
        action = self.armature.animation_data.action
        dragged = stage.footing(stage.foot_tracks(bpy.data.objects["Skin"], action), self.heights,
                                stage.stances_of(action))
        self.assertGreater(dragged["slide"], 0.1, "the measure should see a foot that slides")
        self.settings.mute_constraints = True
        self.bake()
        self.assert_walks("Muted", self.bake())
        self.scene.frame_set(0)
        self.assertFalse(ik.mute)

    def test_hips_connected_to_a_root_bone(self):
        self.set_stage(stage.add_character())
        bones = stage.edit(self.armature)
        root = bones.new("Root")
        root.tail = bones["hips"].head
        bones["hips"].parent, bones["hips"].use_connect = root, True
        bpy.ops.object.mode_set(mode="POSE")
        self.assert_walks("Connected", self.bake())
        self.settings.root_bone = True
        bpy.ops.amble.export_fbx(filepath="rooted.fbx")
        self.assertEqual(bpy.context.mode, "POSE")
        bpy.ops.object.mode_set(mode="OBJECT")
        self.assertEqual(read_back("rooted.fbx")[0].data.bones["Root"].parent.name, "root_motion")

    def test_the_curves_height_picks_a_floor_of_a_level(self):
        self.set_stage(stage.add_character())
        level = self.settings.ground = stage.link("Level", None)
        for height in (0, 3, 6):
            bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, height - 0.1))
            bpy.context.object.scale, bpy.context.object.parent = (12, 12, 0.2), level
        self.settings.curve.location.z = 2.6
        tracks = stage.foot_tracks(bpy.data.objects["Skin"], self.bake())
        np.testing.assert_allclose(tracks[..., 2].min(axis=(0, 2)), 3, atol=MILLIMETRE)

    def test_the_ground_is_each_face_that_is_shown_once(self):
        Ground = part("scenery").Ground
        armature = stage.add_character()
        bpy.ops.object.text_add()
        text = bpy.context.object
        faces = len(text.to_mesh().polygons)
        text.to_mesh_clear()
        self.assertEqual(len(Ground(bpy.context, text, armature).triangles), faces)
        self.set_stage(armature)
        self.settings.ground.modifiers.new("Grass", "PARTICLE_SYSTEM")
        self.settings.ground.show_instancer_for_viewport = False
        self.assert_refused('"Hills" has no faces, or is hidden')

    def test_an_object_of_the_wrong_type_is_named(self):
        self.set_stage(stage.add_character())
        curve = bpy.context.view_layer.objects.active = self.settings.curve
        curve.select_set(True)
        bpy.ops.object.convert(target="MESH")
        with self.assertRaisesRegex(RuntimeError, '"Trail" is of type Mesh, .* the curve'):
            bpy.ops.amble.bake()
        self.settings.armature = bpy.data.objects["Skin"]
        with self.assertRaisesRegex(RuntimeError, '"Skin" is of type Mesh, .* the armature'):
            bpy.ops.amble.bake_set()

    def test_modifiers_and_things_on_bones_reach_the_fbx(self):
        self.set_stage(stage.add_character())
        bpy.data.objects["Skin"].modifiers.new("Split", "SUBSURF").subdivision_type = "SIMPLE"
        bpy.ops.mesh.primitive_cone_add(radius1=0.2, depth=0.2)
        hat = bpy.context.object
        hat.name, hat.scale.x = "Hat", -1
        hat.parent, hat.parent_type, hat.parent_bone = self.armature, "BONE", "head"

        def points():
            bpy.context.scene.frame_set(90)
            return np.vstack([stage.shown_points(bpy.data.objects[n]) for n in ("Skin", "Hat")])

        self.bake()
        wanted = points()
        bpy.ops.amble.export_fbx(filepath="hat.fbx")
        read_back("hat.fbx")
        np.testing.assert_allclose(points(), wanted, atol=MILLIMETRE)

    def test_an_armature_with_no_mesh(self):
        self.set_stage(stage.add_character(with_mesh=False))
        stage.add_leg_controls(self.armature)
        action = self.bake()
        bones = self.armature.pose.bones
        tracks = stage.play(action, lambda: [[bones[foot].head[:], bones[foot].tail[:]]
                                             for foot in stage.FEET]).swapaxes(0, 1)
        self.assertGreater(len(stage.stances_of(action)), 6)
        for foot, first, last in stage.stances_of(action):
            middle = tracks[foot, (first + last) // 2:][:2]
            self.assertLess(np.linalg.norm(middle[1] - middle[0], axis=1).min(), MILLIMETRE)
            self.assertLess(abs(self.heights(middle[0]).min()), 0.05)

    def test_a_rigify_rig_walks_as_its_metarig_does(self):
        bpy.ops.preferences.addon_enable(module="rigify")
        bpy.ops.object.armature_basic_human_metarig_add()
        metarig = bpy.context.object
        bpy.ops.pose.rigify_generate()
        bpy.ops.object.mode_set(mode="OBJECT")
        self.set_stage(metarig)
        self.settings.mute_constraints = True
        swings = []
        for rig, prefix in ((metarig, ""), (bpy.data.objects["rig"], "DEF-")):
            self.armature = self.settings.armature = rig
            bones = [rig.pose.bones[prefix + name]
                     for name in ("spine", "spine.006", "hand.L", "hand.R", "foot.L")]
            track = stage.play(self.bake(), lambda: [bone.head[:] for bone in bones])
            swings.append((track - track[:, :1])[:, 1:, 2].mean(axis=0))
        np.testing.assert_allclose(*swings, atol=0.03, err_msg="heights above the hips")

    def test_the_set_loops_and_exports_as_takes(self):
        self.armature = self.settings.armature = self.odd_character()
        walk = self.bake("bake_set")
        self.assertEqual(set(bpy.data.actions.keys()), {f"Armature {clip}" for clip in CLIPS})
        self.assertTrue(all(action.use_fake_user for action in bpy.data.actions))
        stride = walk["speed"] * np.ptp(walk.frame_range) / 24
        tracks = stage.foot_tracks(bpy.data.objects["Skin"], walk)
        ahead = self.armature.parent.matrix_world.to_quaternion().to_matrix().col[1] * -stride
        self.assertLess(np.abs(tracks[:, -1] - tracks[:, 0] - ahead).max(), MILLIMETRE)
        self.settings.root_bone = True
        bpy.ops.amble.export_fbx(filepath="set.fbx")
        self.assertEqual(self.armature.animation_data.action, walk)

        self.settings.in_place = True
        tracks = stage.foot_tracks(bpy.data.objects["Skin"], self.bake("bake_set"))
        self.assertLess(np.abs(tracks[:, -1] - tracks[:, 0]).max(), MILLIMETRE)
        self.assertGreater(np.ptp(tracks, axis=1).max(), 0.3)

        armature, _ = read_back("set.fbx")
        takes = {action.name.split("|")[1]: action for action in bpy.data.actions}
        self.assertEqual(set(takes), CLIPS)
        armature.animation_data.action = takes["walk"]
        root = stage.bone_track(armature, takes["walk"], "root")
        np.testing.assert_allclose(root[[0, -1]], [(0, 0, 0), (0, -stride, 0)], atol=MILLIMETRE)

    def test_the_users_work_is_kept_and_a_bake_can_be_undone(self):
        self.set_stage(stage.add_character())
        head = self.armature.pose.bones["head"]
        head.scale = (2, 2, 2)
        head.keyframe_insert("scale", frame=3)
        self.armature.animation_data.action.name = "Nod"
        self.scene.timeline_markers.new("foot.L", frame=2)
        self.scene.frame_set(7)
        before = inventory(), rig_state(self.armature)
        bpy.ops.ed.undo_push()
        bpy.ops.amble.bake("EXEC_DEFAULT", True)
        self.assertEqual(rig_state(self.armature), before[1])
        self.assertEqual(inventory(), before[0] | {"actions": ["Armature Trail", "Nod"]})
        self.assertEqual(self.scene.frame_current, 7)
        nod = bpy.data.actions["Nod"]
        curves = part("actions").channels_of(nod).fcurves
        self.assertEqual([key.co[:] for curve in curves for key in curve.keyframe_points],
                         [(3, 2)] * 3)
        self.assertGreater(nod.users, 0, "or saving would lose it")

        self.settings.speed = 0.7
        bpy.ops.amble.bake("EXEC_DEFAULT", True)
        second = self.armature.animation_data.action
        self.assertEqual(len(self.scene.timeline_markers), len(second.pose_markers) + 1)

        bpy.ops.ed.undo()
        bpy.ops.ed.undo()
        armature = bpy.data.objects["Armature"]
        self.assertEqual((inventory(), rig_state(armature)), before)
        self.assertEqual(armature.animation_data.action.name, "Nod")
        self.assertEqual(len(bpy.context.scene.timeline_markers), 1)

    def test_forward_and_a_rig_file_reach_amble(self):
        self.set_stage(stage.add_character())
        self.settings.up, self.settings.forward = "+Z", "+Y"
        bpy.ops.amble.bake_set()
        hips = stage.bone_track(self.armature, self.armature.animation_data.action, "hips")
        self.assertGreater(hips[-1, 1] - hips[0, 1], 0.3)
        Path("mine.json").write_text(json.dumps({"legs": [{"hip": "tigh.L"}, {"hip": "thigh.R"}]}))
        self.settings.rig_file = "mine.json"
        self.assert_refused("amble: ", "tigh.L")
        self.assertNotIn("line", self.settings.messages[0].text)

    def test_mistakes_are_explained(self):
        self.set_stage(stage.add_character())
        self.settings.speed = 90
        self.assert_refused("amble: Speed: 90")
        self.settings.speed = 0
        self.settings.curve.location.y += 100
        self.assert_refused("amble: ", "no ground", "X -3.00, Y 103.00")
        self.settings.curve.location.y -= 100
        self.armature.scale.z = 2
        self.assert_refused("scaled unevenly")
        self.armature.scale.z = 1
        self.armature.hide_viewport = bpy.data.objects["Skin"].hide_viewport = True
        self.assert_refused("disabled in viewports")
        self.armature.hide_viewport = bpy.data.objects["Skin"].hide_viewport = False

        self.settings.curve = stage.add_curve([(0, 0, 0), (20, 0, 0)])
        bpy.ops.amble.bake()
        print(self.warnings())
        self.assertRegex(self.warnings()[0], r'^amble: "Armature" is blocked at \(X \d.*curve$')

        bones = stage.edit(self.armature)
        for bone in [bone for bone in bones if "." in bone.name]:
            bones.remove(bone)
        bpy.ops.object.mode_set(mode="OBJECT")
        self.assert_refused('amble: "Armature": no legs were found')
        preferences().program = os.path.abspath("absent")
        self.assert_refused("absent is not a program", "preferences")


result = unittest.main(argv=["blender", *CASES], exit=False).result
sys.exit(not result.wasSuccessful())
