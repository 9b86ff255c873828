"""Run inside Blender: builds a character, hills and a curve, and measures a walk on them."""

import math

import bpy
import numpy as np
from mathutils import Euler, Matrix, Vector
from mathutils.bvhtree import BVHTree

# Name, parent, head, tail and half the width of its box. It faces -Y, in metres.
TRUNK = [("hips", None, (0, 0, 0.95), (0, 0, 1.1), 0.12),
         ("chest", "hips", (0, 0, 1.1), (0, 0, 1.48), 0.13),
         ("head", "chest", (0, 0, 1.52), (0, 0, 1.75), 0.09)]
SIDE = [("thigh", "hips", (0.1, 0, 0.92), (0.1, -0.03, 0.5), 0.06),
        ("shin", "thigh", (0.1, -0.03, 0.5), (0.1, 0, 0.09), 0.045),
        ("foot", "shin", (0.1, 0, 0.09), (0.1, -0.16, 0.03), None),
        ("arm", "chest", (0.18, 0, 1.43), (0.46, 0.01, 1.43), 0.04),
        ("forearm", "arm", (0.46, 0.01, 1.43), (0.72, 0, 1.43), 0.035),
        ("hand", "forearm", (0.72, 0, 1.43), (0.82, 0, 1.43), 0.03)]
BOX = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
FEET = ("foot.L", "foot.R")
CURVE = [(-3, 3, 0), (0, 1.5, 0), (1, -1, 0), (3.5, -2, 0)]


def link(name, data):
    thing = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def bone_table():
    yield from TRUNK
    for side, sign in ((".L", 1), (".R", -1)):
        for name, parent, head, tail, width in SIDE:
            parent = parent if parent in ("hips", "chest") else parent + side
            head, tail = ((sign * x, y, z) for x, y, z in (head, tail))
            yield name + side, parent, head, tail, width


def edit(armature):
    bpy.context.view_layer.objects.active = armature
    bpy.ops.object.mode_set(mode="EDIT")
    return armature.data.edit_bones


def add_character(inner=Matrix(), with_mesh=True):
    """`inner` takes it into the armature's own space."""
    armature = link("Armature", bpy.data.armatures.new("Armature"))
    bones = edit(armature)
    points, names = [], []
    for name, parent, head, tail, width in bone_table():
        bone = bones.new(name)
        bone.head, bone.tail = head, tail
        if width:
            points += [bone.matrix @ Vector((x, y, z)) for x in (-width, width)
                       for y in (0, bone.length) for z in (-width, width)]
        else:
            points += [Vector((head[0] + x, y, z)) for x in (-0.045, 0.045)
                       for y in (-0.18, 0.06) for z in (0, 0.07)]
        names.append(name)
        bone.head, bone.tail = inner @ bone.head, inner @ bone.tail
        if parent:
            bone.parent = bones[parent]
            bone.use_connect = (bone.head - bone.parent.tail).length < 1e-5
    bpy.ops.object.mode_set(mode="OBJECT")
    if with_mesh:
        skin = link("Skin", bpy.data.meshes.new("Skin"))
        faces = [[8 * i + corner for corner in face] for i in range(len(names)) for face in BOX]
        skin.data.from_pydata([inner @ point for point in points], [], faces)
        for i, name in enumerate(names):
            skin.vertex_groups.new(name=name).add(range(8 * i, 8 * i + 8), 1, "REPLACE")
        skin.parent = armature
        skin.modifiers.new("Armature", "ARMATURE").object = armature
    return armature


def add_leg_controls(armature):
    """The usual IK: a target that the foot turns with, and a pole before the knee."""
    bones = edit(armature)
    for side in (".L", ".R"):
        foot, knee = bones["foot" + side], bones["shin" + side].head
        target, pole = bones.new("target" + side), bones.new("pole" + side)
        target.head, target.tail, target.roll = foot.head, foot.tail, foot.roll
        pole.head, pole.tail = knee + Vector((0, -0.5, 0)), knee + Vector((0, -0.6, 0))
        target.use_deform = pole.use_deform = False
    bpy.ops.object.mode_set(mode="OBJECT")
    for side in (".L", ".R"):
        ik = armature.pose.bones["shin" + side].constraints.new("IK")
        ik.target, ik.subtarget, ik.chain_count = armature, "target" + side, 2
        ik.pole_target, ik.pole_subtarget, ik.pole_angle = armature, "pole" + side, -math.pi / 2
        copy = armature.pose.bones["foot" + side].constraints.new("COPY_ROTATION")
        copy.target, copy.subtarget = armature, "target" + side


def add_hills(units=1):
    """A flat grid, which only its modifier and its transform make into hills."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=60, y_subdivisions=60, size=2)
    ground = bpy.context.object
    ground.name = "Hills"
    ground.matrix_world = Matrix.Scale(units, 4) @ Matrix.LocRotScale(
        (0.5, 0, 0.7), Euler((0.04, 0, 0.3)), (8, 7, 2))
    displace = ground.modifiers.new("Displace", "DISPLACE")
    displace.texture = bpy.data.textures.new("Clouds", "CLOUDS")
    displace.texture.noise_scale, displace.texture.noise_depth = 0.4, 0
    displace.strength = 0.35
    return ground


def add_curve(points=CURVE, units=1, cyclic=False):
    curve = link("Trail", bpy.data.curves.new("Trail", "CURVE"))
    curve.data.dimensions = "3D"
    curve.matrix_world = Matrix.LocRotScale((1, 2, 0), Euler((0, 0, 1)), (2, 2, 2))
    spline = curve.data.splines.new("BEZIER")
    spline.bezier_points.add(len(points) - 1)
    spline.use_cyclic_u = cyclic
    for knot, point in zip(spline.bezier_points, points):
        knot.co = curve.matrix_world.inverted() @ (Vector(point) * units)
        knot.handle_left_type = knot.handle_right_type = "AUTO"
    return curve


def shown_points(thing):
    shown = thing.evaluated_get(bpy.context.evaluated_depsgraph_get())
    return np.array([shown.matrix_world @ vertex.co for vertex in shown.data.vertices])


def surface_of(ground, metres=1):
    """Gives a function for the height of points above the ground, all in metres."""
    mesh = ground.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    mesh.calc_loop_triangles()
    tree = BVHTree.FromPolygons((shown_points(ground) * metres).tolist(),
                                [tuple(triangle.vertices) for triangle in mesh.loop_triangles])
    return lambda points: np.array([z - tree.ray_cast((x, y, 50), (0, 0, -1))[0].z
                                    for x, y, z in points])


def play(action, read):
    first, last = (round(frame) for frame in action.frame_range)
    rows = []
    for frame in range(first, last + 1):
        bpy.context.scene.frame_set(frame)
        rows.append(read())
    return np.array(rows)


def bone_track(armature, action, name):
    return play(action, lambda: armature.matrix_world @ armature.pose.bones[name].head)


def foot_tracks(skin, action, metres=1):
    """The skinned corners of the feet: by foot, frame, corner and axis."""
    corners = [[vertex.index for vertex in skin.data.vertices
                if any(skin.vertex_groups[entry.group].name == foot and entry.weight > 0.5
                       for entry in vertex.groups)] for foot in FEET]
    return play(action, lambda: shown_points(skin)[corners]).swapaxes(0, 1) * metres


def footing(tracks, heights_of, stances):
    """`stances` are (foot, first frame, last frame), counted from the action's start.

    A foot rolls from heel to toe, so it is its stillest corner that must not move.
    """
    slide = hover = 0
    for foot, first, last in stances:
        span = tracks[foot, first:last + 1]
        slide = max(slide, np.linalg.norm(np.diff(span, axis=0), axis=2).min(axis=1).sum())
        hover = max(hover, *(heights_of(corners).min() for corners in span))
    sink = -heights_of(tracks.reshape(-1, 3)).min()
    return {"slide": slide, "hover": hover, "sink": sink}


def stances_of(action):
    """From just after each footfall marker until the other foot's."""
    start = round(action.frame_range[0])
    marks = sorted((mark.frame - start, FEET.index(mark.name)) for mark in action.pose_markers)
    return [(foot, frame + 1, until - 1) for (frame, foot), (until, _) in zip(marks, marks[1:])
            if until - frame > 2]
