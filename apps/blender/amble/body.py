"""An armature and its meshes at rest, as a model for amble."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from . import glb
from .command import Refusal
from .hierarchy import anatomical_parents, ancestors, twins_of_helpers
from .scenery import points_of, triangles_of
from .spaces import Y_UP, Array, array, inverse, moved, nearest_axes, rigid, scaling, to_metres

UNEVEN = 1e-3  # of its scale
INFLUENCES = 4
TAIL = " (tail)"


@dataclass
class Part:
    """A mesh that the armature moves."""

    thing: Any
    bone: str | None  # that carries it whole, if it is not skinned


def is_skinned_to(thing: Any, armature: Any) -> bool:
    return (thing.parent == armature and thing.parent_type == "ARMATURE") or any(
        modifier.type == "ARMATURE" and modifier.object == armature for modifier in thing.modifiers)


def carrying_bone(thing: Any, armature: Any) -> str | None:
    while thing.parent and thing.parent != armature:
        thing = thing.parent
    is_carried = thing.parent and thing.parent_type == "BONE"
    return thing.parent_bone if is_carried and thing.parent_bone in armature.data.bones else None


def parts_of(context: Any, armature: Any) -> list[Part]:
    shapes = {bone.custom_shape for bone in armature.pose.bones}
    parts = []
    for thing in context.view_layer.objects:
        if thing.type != "MESH" or thing.hide_viewport or thing.hide_render or thing in shapes:
            continue
        if is_skinned_to(thing, armature):
            parts.append(Part(thing, None))
        elif bone := carrying_bone(thing, armature):
            parts.append(Part(thing, bone))
    return parts


@contextmanager
def at_rest(context: Any, armature: Any) -> Iterator[Any]:
    """Gives a dependency graph in which the armature is not posed."""
    position = armature.data.pose_position
    armature.data.pose_position = "REST"
    try:
        yield context.evaluated_depsgraph_get()
    finally:
        armature.data.pose_position = position
        context.view_layer.update()


def even_scale(armature: Any) -> float:
    scales = np.linalg.svd(array(armature.matrix_world)[:3, :3], compute_uv=False)
    if scales.min() <= (1 - UNEVEN) * scales.max():
        raise Refusal(f'"{armature.name}" is scaled unevenly, so its legs would change length as '
                      "they turn. Use Object > Apply > Scale on it and on its parents")
    return float(scales.mean())


def parents_first(armature: Any) -> list[Any]:
    return sorted(armature.data.bones, key=lambda bone: len(bone.parent_recursive))


class Body:
    """Model space is the armature's own, in metres, and turned so that what is now up is Y."""

    def __init__(self, context: Any, armature: Any) -> None:
        self.armature = armature
        self.world = array(armature.matrix_world)
        self.to_model = (Y_UP @ to_metres(context.scene) @ scaling(even_scale(armature))
                         @ nearest_axes(self.world))
        self.bones = parents_first(armature)
        if not self.bones:
            raise Refusal(f'"{armature.name}" has no bones')
        self.rest = {bone.name: array(bone.matrix_local) for bone in self.bones}
        self.frames = {name: rigid(self.to_model @ rest) for name, rest in self.rest.items()}
        self.read_surface(context)
        # The bones that matter to how it looks. The others are controls and helpers.
        self.solid = {self.bones[i].name for i in np.unique(self.joints[self.weights > 0])}
        self.solid = self.solid or {bone.name for bone in self.bones if bone.use_deform}
        self.solid = self.solid or set(self.rest)
        ends = [end for bone in self.bones if bone.name in self.solid
                for end in (bone.head_local, bone.tail_local)]
        self.size = float(np.ptp(moved(self.to_model, array(ends)), axis=0).max())
        self.twins = twins_of_helpers(self.bones, self.solid)
        self.parents = anatomical_parents(self.bones, self.solid, self.twins)
        # With no mesh to show amble which bones are the body, the controls are left out.
        needed = self.solid.union(*(ancestors(name, self.parents) for name in self.solid))
        names = [name for name in self.rest if len(self.points) > 0 or name in needed]
        self.nodes = {name: node for node, name in enumerate(names)}

    def read_surface(self, context: Any) -> None:
        points, triangles = [np.empty((0, 3))], [np.empty((0, 3), int)]
        influences: list[list[tuple[float, int]]] = []
        with at_rest(context, self.armature) as graph:
            for part in parts_of(context, self.armature):
                shown = part.thing.evaluated_get(graph)
                mesh = shown.to_mesh(preserve_all_data_layers=True, depsgraph=graph)
                matrix = self.to_model @ inverse(self.world) @ array(shown.matrix_world)
                points.append(points_of(mesh, matrix))
                triangles.append(triangles_of(mesh, matrix) + len(influences))
                influences += self.influences_of(part, mesh)
                shown.to_mesh_clear()
        table = array(influences).reshape(-1, INFLUENCES, 2)
        # A vertex that no bone moves stays behind, so it is no part of the body.
        corners = np.vstack(triangles)
        corners = corners[(table[:, 0, 0] > 0)[corners].all(axis=1)]
        used, renumbered = np.unique(corners, return_inverse=True)
        self.points, self.triangles = np.vstack(points)[used], renumbered.reshape(-1, 3)
        self.weights = table[used, :, 0] / table[used, :, 0].sum(axis=1, keepdims=True)
        self.joints = table[used, :, 1].astype(int)

    def influences_of(self, part: Part, mesh: Any) -> list[list[tuple[float, int]]]:
        """For each vertex its heaviest weights, each with its bone's index."""
        padding = [(0.0, 0)] * INFLUENCES
        if part.bone:
            carrier = [bone.name for bone in self.bones].index(part.bone)
            return [[(1.0, carrier), *padding[1:]]] * len(mesh.vertices)
        deforming = {bone.name: i for i, bone in enumerate(self.bones) if bone.use_deform}
        joints = {group.index: deforming[group.name] for group in part.thing.vertex_groups
                  if group.name in deforming}
        return [(sorted(((entry.weight, joints[entry.group]) for entry in vertex.groups
                         if entry.group in joints and entry.weight > 0), reverse=True)
                 + padding)[:INFLUENCES] for vertex in mesh.vertices]

    def write(self, path: Path) -> None:
        writer = glb.Writer()
        items = [(name, self.frames[name], self.parents.get(name)) for name in self.nodes]
        if len(self.points) == 0:
            items += self.tails()
        for name, frame, parent in items:
            local = inverse(self.frames[parent]) @ frame if parent else frame
            writer.add("nodes", {"name": name, "matrix": local.T.ravel().tolist()})
        roots: list[int] = []
        for node, (_, _, parent) in enumerate(items):
            above = writer.json["nodes"][self.nodes[parent]] if parent else {"children": roots}
            above.setdefault("children", []).append(node)
        if len(self.points) > 0:
            roots.append(self.add_skin(writer))
        writer.write(path, roots)

    def tails(self) -> Iterator[tuple[str, Array, str]]:
        """glTF's bones have no length, so the last of a chain needs a node where it ends."""
        inner = {self.parents.get(name) for name in self.nodes}
        for bone in self.bones:
            if bone.name in self.nodes and bone.name not in inner:
                frame = self.frames[bone.name].copy()
                frame[:3, 3] = moved(self.to_model, array(bone.tail_local))
                yield bone.name + TAIL, frame, bone.name

    def add_skin(self, writer: glb.Writer) -> int:
        binds = array([inverse(frame).T.ravel() for frame in self.frames.values()])
        skin = writer.add("skins", {"joints": list(self.nodes.values()),
                                    "inverseBindMatrices": writer.add_rows(binds, "<f4")})
        mesh = writer.add_mesh(self.points, self.triangles,
                               JOINTS_0=writer.add_rows(self.joints, "<u2"),
                               WEIGHTS_0=writer.add_rows(self.weights, "<f4"))
        return writer.add("nodes", {"mesh": mesh, "skin": skin})
