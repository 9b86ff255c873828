"""The skeleton within a control rig.

A rig such as Rigify's hangs each limb's deforming bones from helpers, and joins them up only by
constraints. But such a helper lies along the deforming bone that it drives, which shows the joints.
"""

from typing import Any

SAME_PLACE = 1e-3  # of a bone's length
SAME_WAY = 0.999  # a cosine


def lie_together(one: Any, other: Any) -> bool:
    return bool((one.head_local - other.head_local).length < SAME_PLACE * other.length
                and one.matrix_local.col[1].dot(other.matrix_local.col[1]) > SAME_WAY)


def twins_of_helpers(bones: list[Any], solid: set[str]) -> dict[str, str]:
    """For each helper that lies along a bone of the body, that bone."""
    body = [bone for bone in bones if bone.name in solid]
    return {helper.name: bone.name for helper in bones for bone in body
            if not helper.use_deform and helper.name not in solid and lie_together(helper, bone)}


def ancestors(name: str, parents: dict[str, str]) -> list[str]:
    line = [name]
    while line[-1] in parents:
        line.append(parents[line[-1]])
    return line[1:]


def anatomical_parents(bones: list[Any], solid: set[str], twins: dict[str, str]) -> dict[str, str]:
    parents = {bone.name: bone.parent.name for bone in bones if bone.parent}
    for bone in bones:
        for above in bone.parent_recursive if bone.name in solid else ():
            if above.use_deform or above.name in solid:
                break
            twin = twins.get(above.name)
            if twin and bone.name not in (twin, *ancestors(twin, parents)):
                parents[bone.name] = twin
                break
    return parents
