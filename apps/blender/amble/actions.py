"""Writes poses as an action, with slots (Blender 4.4 on) or without."""

from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from .poses import Poses, active_constraints
from .spaces import Array, array

RECORD = "amble"  # the custom property of an action that holds what its export needs
CONSTANT, LINEAR = 0, 1  # values of Keyframe.interpolation
STILL = 1e-6  # a channel that varies by less gets only its two ends
SCALE_DIGITS = 4  # rounding noise would give every scale a key on each frame
# By version, since earlier builds may have a `slots` that belongs to another, experimental API.
HAS_SLOTS = bpy.app.version >= (4, 4, 0)


def is_baked(action: Any) -> bool:
    return action is not None and RECORD in action


def new_action(name: str, armature: Any) -> Any:
    action = bpy.data.actions.new(name)
    if HAS_SLOTS:
        slot = action.slots.new("OBJECT", armature.name)
        action.layers.new("Layer").strips.new(type="KEYFRAME").channelbags.new(slot)
    else:
        action.id_root = "OBJECT"
    return action


def channels_of(action: Any) -> Any:
    """What holds the `fcurves` and the `groups` of an action from new_action."""
    return action.layers[0].strips[0].channelbags[0] if HAS_SLOTS else action


def assign(holder: Any, action: Any) -> None:
    """To an object's animation data, or to an NLA strip."""
    holder.action = action
    if HAS_SLOTS:
        holder.action_slot = action.slots[0]


def add_curve(action: Any, group: str, path: str, index: int, frames: Array, values: Array,
              interpolation: int = LINEAR) -> None:
    channels = channels_of(action)
    curve = channels.fcurves.new(path, index=index)
    curve.group = channels.groups.get(group) or channels.groups.new(group)
    if np.ptp(values) < STILL:
        frames, values = frames[[0, -1]], values[[0, 0]]
    keys = curve.keyframe_points
    keys.add(len(frames))
    keys.foreach_set("co", np.column_stack([frames, values]).astype(np.float32).ravel())
    keys.foreach_set("interpolation", [interpolation] * len(frames))
    curve.update()


def bases_of(bone: Any, poses: Poses) -> Iterator[Any]:
    """Blender's own conversion knows each way of inheriting, or not, from a parent."""
    for frame, pose in enumerate(poses[bone.name]):
        above = {"parent_matrix": Matrix(poses[bone.parent.name][frame].tolist()),
                 "parent_matrix_local": bone.parent.matrix_local} if bone.parent else {}
        yield bone.convert_local_to_pose(Matrix(pose.tolist()), bone.matrix_local, invert=True,
                                         **above)


def rotation_channel(mode: str, quaternions: list[Any]) -> tuple[str, Array]:
    """In the bone's own mode, and with no jump between keys."""
    for before, quaternion in zip(quaternions, quaternions[1:]):
        if before.dot(quaternion) < 0:
            quaternion.negate()
    if mode == "QUATERNION":
        return "rotation_quaternion", array(quaternions)
    if mode == "AXIS_ANGLE":
        return "rotation_axis_angle", axes_and_angles(array(quaternions))
    eulers = [quaternions[0].to_euler(mode)]
    for quaternion in quaternions[1:]:
        eulers.append(quaternion.to_euler(mode, eulers[-1]))
    return "rotation_euler", array(eulers)


def axes_and_angles(quaternions: Array) -> Array:
    """The axis keeps its side, and the angle passes through zero instead."""
    rows, axis = [], array([0, 1, 0])
    for quaternion in quaternions:
        sine = float(np.linalg.norm(quaternion[1:]))
        if sine > STILL:
            sine *= 1 if quaternion[1:] @ axis >= 0 else -1
            axis = quaternion[1:] / sine
        rows.append([np.arctan2(sine, quaternion[0]), *axis])
    result = array(rows)
    result[:, 0] = 2 * np.unwrap(result[:, 0])
    return result


def key_poses(action: Any, armature: Any, frames: Array, poses: Poses) -> None:
    """Every channel gets keys, or what another action left in it would show."""
    for bone in armature.pose.bones:
        places, turns, scales = zip(*(basis.decompose() for basis in bases_of(bone.bone, poses)))
        channels = [rotation_channel(bone.rotation_mode, list(turns)),
                    ("scale", array(scales).round(SCALE_DIGITS))]
        if not bone.bone.use_connect:
            channels.insert(0, ("location", array(places)))
        for name, rows in channels:
            for index, values in enumerate(rows.T):
                add_curve(action, bone.name, bone.path_from_id(name), index, frames, values)


def key_mutes(action: Any, armature: Any, frames: Array) -> None:
    """Constraints are muted over these frames, and work again before and after them."""
    edges = array([frames[0] - 1, frames[0], frames[-1] + 1])
    for bone in armature.pose.bones:
        for constraint in active_constraints(bone):
            add_curve(action, bone.name, constraint.path_from_id("mute"), 0, edges,
                      array([0, 1, 0]), CONSTANT)


def release_constraints(armature: Any, action: Any) -> None:
    """Blender leaves a property as the last action set it, so undo what key_mutes did."""
    muted = {curve.data_path for curve in channels_of(action).fcurves}
    for bone in armature.pose.bones:
        for constraint in bone.constraints:
            if constraint.path_from_id("mute") in muted:
                constraint.mute = False
