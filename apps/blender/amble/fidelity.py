"""Plays a new action, and says what keeps Blender from showing it as it was baked."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from .body import Body
from .poses import Poses, active_constraints, ik_chain
from .spaces import Array, array, to_metres

SAMPLES = 12  # frames that are played
ASTRAY = 0.002  # of the body's size


@contextmanager
def keeping_frame(scene: Any) -> Iterator[None]:
    frame, subframe = scene.frame_current, scene.frame_subframe
    try:
        yield
    finally:
        scene.frame_set(frame, subframe=subframe)


def show_frame(context: Any, armature: Any, frame: float) -> Any:
    """Gives the armature as it is then."""
    context.scene.frame_set(int(frame // 1), subframe=frame % 1)
    return armature.evaluated_get(context.evaluated_depsgraph_get())


def cause_of_straying(armature: Any, name: str) -> str:
    if armature.data.pose_position == "REST":
        return "the armature is in Rest Position"
    bone = armature.pose.bones[name]
    for owner in (bone, *bone.parent_recursive, *bone.children_recursive):
        for each in active_constraints(owner):
            if owner == bone or owner in bone.parent_recursive or (
                    each.type == "IK" and bone in ik_chain(owner, each)):
                return (f'the constraint "{each.name}" on "{owner.name}" moves it. '
                        "Turn on Mute Constraints and bake again")
    animation = armature.animation_data
    if animation.action_blend_type != "REPLACE" or animation.action_influence < 1:
        return "the action is blended with the NLA tracks"
    if any(curve.data_path.startswith("pose.bones") for curve in animation.drivers):
        return "a driver may be moving it"
    if any(each.bone.use_connect for each in (bone, *bone.parent_recursive)):
        return "it has to slide on its parent. Turn off Connected for it"
    return "something other than the action moves it"


def check_playback(context: Any, body: Body, frames: Array, poses: Poses) -> list[str]:
    armature, metres = body.armature, to_metres(context.scene)
    bones = [bone for bone in body.bones if bone.name in body.solid]
    strays, drift = np.zeros(len(bones)), 0.0
    with keeping_frame(context.scene):
        for index in np.linspace(0, len(frames) - 1, SAMPLES).astype(int):
            shown = show_frame(context, armature, frames[index])
            drift = max(drift, np.abs(metres @ (array(shown.matrix_world) - body.world)).max())
            for i, bone in enumerate(bones):
                error = array(shown.pose.bones[bone.name].matrix) - poses[bone.name][index]
                head_and_tail = array([[0, 0], [0, bone.length], [0, 0], [1, 1]])
                apart = np.linalg.norm(body.to_model @ error @ head_and_tail, axis=0)
                strays[i] = max(strays[i], apart.max())
    warnings = []
    if drift > ASTRAY * body.size:
        warnings.append(f'The feet will slide: the object "{armature.name}" is itself moved by a '
                        "parent, a constraint or an NLA track")
    if strays.max() > ASTRAY * body.size:
        first = int((strays > ASTRAY * body.size).argmax())
        warnings.append(f'"{bones[first].name}" is up to {strays[first] * 1000:.0f} mm from where '
                        f"amble put it: {cause_of_straying(armature, bones[first].name)}")
    return warnings
