"""From amble's clip to each bone's pose, in the armature's space."""

from typing import Any

from .body import Body
from .glb import Clip
from .spaces import Array, array, inverse

Poses = dict[str, Array]

COPIES = {"COPY_TRANSFORMS", "COPY_ROTATION", "COPY_LOCATION"}


def active_constraints(bone: Any) -> list[Any]:
    return [each for each in bone.constraints if not each.mute and each.influence > 0]


def ik_chain(bone: Any, constraint: Any) -> list[Any]:
    """From the tip up."""
    chain = [bone, *bone.parent_recursive][0 if constraint.use_tail else 1:]
    return chain[:constraint.chain_count or None]


def leaders_of_controls(body: Body) -> dict[str, tuple[str, str]]:
    """For each control, the bones whose movement and whose turning it must share.

    A constraint whose target is already where the keys put its bone has nothing to change.
    """
    armature, leaders = body.armature, {}
    for bone in armature.pose.bones:
        for each in active_constraints(bone):
            if each.type != "IK" or not (chain := ik_chain(bone, each)):
                continue
            if each.target == armature:
                foot = next((child for child in chain[0].children_recursive
                             if child.name in body.solid), chain[0])
                leaders[each.subtarget] = (chain[0].name, foot.name)
            if each.pole_target == armature:
                leaders[each.pole_subtarget] = (chain[-1].name, chain[-1].name)
    for bone in armature.pose.bones:
        for each in active_constraints(bone):
            if each.type in COPIES and each.target == armature and bone.name in body.solid:
                leaders[each.subtarget] = (leaders.get(each.subtarget, (bone.name,))[0], bone.name)
    return {name: pair for name, pair in leaders.items()
            if name in body.rest and name not in body.solid}


def carry_helpers(body: Body, moves: Poses) -> None:
    """They go with the bones that they lie along, since bendy bones take their shape from them."""
    carried = set(body.twins)
    for bone in body.bones:
        if bone.name in body.twins:
            moves[bone.name] = moves[body.twins[bone.name]]
        elif bone.parent and bone.parent.name in carried and not (
                bone.use_deform or bone.name in body.solid):
            moves[bone.name] = moves[bone.parent.name]
            carried.add(bone.name)


def carry_controls(body: Body, moves: Poses) -> None:
    leaders = leaders_of_controls(body)
    for name, (mover, turner) in leaders.items():
        head = body.rest[name][:, 3]
        move = moves[turner].copy()
        move[:, :, 3] += moves[mover] @ head - move @ head
        # Its own handles go along: the helpers above it that carry nothing of the body.
        control = body.armature.data.bones[name]
        for above in control.parent_recursive:
            family = [above, *above.children_recursive]
            if any(bone.name in body.solid for bone in family):
                break
            if all(leaders.get(bone.name, (mover,))[0] == mover for bone in family):
                control = above
        for bone in (control, *control.children_recursive):
            if bone.name == name or not (bone.name in body.solid or bone.name in leaders):
                moves[bone.name] = move


def close_gaps(body: Body, moves: Poses, hips: set[str], feet: set[str]) -> None:
    """A connected bone cannot leave its parent. Above all the legs, the parent can follow it."""
    for bone in reversed(body.bones):
        if not bone.use_connect or not hips <= {below.name for below in bone.children_recursive}:
            continue
        head, parent = body.rest[bone.name][:, 3], bone.parent
        gaps = moves[bone.name] @ head - moves[parent.name] @ head
        followers = [parent]
        for child in parent.children:
            branch = [child, *child.children_recursive]
            if child != bone and not any(each.name in feet for each in branch):
                followers += branch
        for follower in followers:
            moves[follower.name] = moves[follower.name].copy()
            moves[follower.name][:, :, 3] += gaps


def poses_of(body: Body, clip: Clip, to_armature: Array) -> Poses:
    """`to_armature` is from amble's world. A move takes a bone from its rest to its pose."""
    moves: Poses = {}
    for bone in body.bones:
        if bone.name in body.nodes:
            move = clip.nodes[body.nodes[bone.name]] @ inverse(body.frames[bone.name])
            moves[bone.name] = to_armature @ move @ body.to_model
        elif bone.parent:
            moves[bone.name] = moves[bone.parent.name]
        else:
            moves[bone.name] = to_armature @ clip.placement @ body.to_model
    close_gaps(body, moves, {name for name, node in body.nodes.items() if node in clip.hips},
               {name for name, node in body.nodes.items() if node in clip.feet})
    carry_helpers(body, moves)
    carry_controls(body, moves)
    return {name: array(move @ body.rest[name]) for name, move in moves.items()}
