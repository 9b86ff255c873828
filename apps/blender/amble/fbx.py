"""FBX for game engines, from a temporary copy with no scale, no constraints and plain bones."""

import os
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from . import actions
from .actions import RECORD, is_baked
from .body import Part, at_rest, parents_first, parts_of
from .command import Refusal
from .fidelity import keeping_frame, show_frame
from .poses import Poses
from .spaces import Y_UP, Array, array, inverse, mirrors, rigid, scaling, to_metres

ROOT_LENGTH = 0.2  # metres


@dataclass
class Engine:
    unit: float  # metres
    axes: Array  # that the copy is built in, from Blender's


# Each gets its own unit, so that no bone is scaled by 100. For Unity, a copy built with Y up and
# turned back cancels the quarter turn that the exporter gives to its top objects.
ENGINES = {"UNITY": Engine(1, Y_UP), "UNREAL": Engine(0.01, np.eye(4))}


def takes_of(armature: Any) -> list[Any]:
    """The current action, and any that were baked with it."""
    action = armature.animation_data.action if armature.animation_data else None
    if not is_baked(action):
        return []
    batch = {other[RECORD]["clip"]: other for other in reversed(bpy.data.actions)
             if is_baked(other) and other[RECORD]["batch"] == action[RECORD]["batch"]}
    batch[action[RECORD]["clip"]] = action
    return [batch[clip] for clip in sorted(batch)]


def recorded(action: Any, name: str) -> Array:
    return array(action[RECORD][name].to_list()).reshape(-1, 4, 4)


def borrow_name(copy: Any, name: str, cleanup: ExitStack) -> None:
    """Names are unique in a file, so the object that has this one lends it for a moment."""
    owner = bpy.data.objects.get((name, None))
    if owner and owner != copy:
        owner.name = "amble lent"
        cleanup.callback(setattr, owner, "name", name)
        cleanup.callback(setattr, copy, "name", "amble copy")
    copy.name = name


def set_selection_aside(context: Any, cleanup: ExitStack) -> None:
    objects = context.view_layer.objects
    if context.mode == "POSE":
        bpy.ops.object.mode_set(mode="OBJECT")
        cleanup.callback(bpy.ops.object.mode_set, mode="POSE")
    cleanup.callback(setattr, objects, "active", objects.active)
    for thing in list(objects.selected):
        thing.select_set(False)
        cleanup.callback(thing.select_set, True)


class Copy:
    """Stands at the origin, facing Blender's front. `cleanup` removes every trace of it."""

    def __init__(self, context: Any, source: Any, engine: Engine, cleanup: ExitStack) -> None:
        self.context, self.source, self.cleanup = context, source, cleanup
        self.engine = engine
        self.from_metres = engine.axes @ scaling(1 / engine.unit)
        self.from_source = self.from_metres @ recorded(source.animation_data.action, "stance")[0]
        self.root: str | None = None
        self.objects: list[Any] = []
        data = self.temporary(bpy.data.armatures, bpy.data.armatures.new("amble copy"))
        self.armature = self.add_object(data)
        self.armature.matrix_world = Matrix(engine.axes.T.tolist())

    def temporary(self, collection: Any, block: Any) -> Any:
        self.cleanup.callback(collection.remove, block)
        return block

    def add_object(self, data: Any) -> Any:
        thing = self.temporary(bpy.data.objects, bpy.data.objects.new("amble copy", data))
        self.context.scene.collection.objects.link(thing)
        self.objects.append(thing)
        return thing

    def add_bones(self, with_root: bool) -> None:
        self.context.view_layer.objects.active = self.armature
        bpy.ops.object.mode_set(mode="EDIT")
        bones = self.armature.data.edit_bones
        scale = np.linalg.norm(self.from_source[:3, 0])
        for bone in parents_first(self.source):
            new = bones.new(bone.name)
            new.tail = (0, bone.length * scale, 0)
            new.matrix = Matrix(rigid(self.from_source @ array(bone.matrix_local)).tolist())
            new.parent = bones[bone.parent.name] if bone.parent else None
        if with_root:
            tops = [bone for bone in bones if not bone.parent]
            is_taken = any(bone.name.lower() == "root" for bone in bones)  # Unreal ignores case
            root = bones.new("root_motion" if is_taken else "root")
            root.tail = (0, ROOT_LENGTH / self.engine.unit, 0)
            for bone in tops:
                bone.parent = root
            self.root = root.name
        bpy.ops.object.mode_set(mode="OBJECT")

    def add_meshes(self) -> list[tuple[Any, str]]:
        """Gives each with the name of its source."""
        with at_rest(self.context, self.source) as graph:
            shapes = [(part, self.copy_mesh(part, graph))
                      for part in parts_of(self.context, self.source)]
        return [(self.add_skinned(part, mesh), part.thing.name) for part, mesh in shapes]

    def copy_mesh(self, part: Part, graph: Any) -> Any:
        """Applying modifiers loses shape keys, so it is done only where there are some."""
        shown = part.thing.evaluated_get(graph)
        if any(each.type != "ARMATURE" and each.show_viewport for each in part.thing.modifiers):
            mesh = bpy.data.meshes.new_from_object(shown, preserve_all_data_layers=True,
                                                   depsgraph=graph)
        else:
            mesh = part.thing.data.copy()
        self.temporary(bpy.data.meshes, mesh)
        matrix = (self.from_source @ inverse(array(self.source.matrix_world))
                  @ array(shown.matrix_world))
        mesh.transform(Matrix(matrix.tolist()), shape_keys=True)
        if mirrors(matrix):
            mesh.flip_normals()
        for index, slot in enumerate(part.thing.material_slots):
            if slot.link == "OBJECT":
                mesh.materials[index] = slot.material
        return mesh

    def add_skinned(self, part: Part, mesh: Any) -> Any:
        thing = self.add_object(mesh)
        thing.parent = self.armature
        thing.modifiers.new("Armature", "ARMATURE").object = self.armature
        groups, bones = thing.vertex_groups, self.source.data.bones
        # Every bone of the copy deforms, so weights that did nothing must go.
        for name in groups.keys():
            if part.bone or name not in bones or not bones[name].use_deform:
                groups.remove(groups[name])
        if part.bone:
            groups.new(name=part.bone).add(range(len(mesh.vertices)), 1, "REPLACE")
        return thing

    def sample(self, action: Any, frames: Array) -> Poses:
        """The action as Blender plays it, so with the constraints and with any edits."""
        actions.assign(self.source.animation_data, action)
        names = self.source.data.bones.keys()
        played, spaces = [], []
        for frame in frames:
            shown = show_frame(self.context, self.source, frame)
            played.append(array([shown.pose.bones[name].matrix for name in names]))
            world = self.from_metres @ to_metres(self.context.scene) @ array(shown.matrix_world)
            spaces.append(self.from_source if action[RECORD]["loop"] else world)
        moves = {name: matrices @ inverse(array(self.source.data.bones[name].matrix_local))
                 for name, matrices in zip(names, array(played).swapaxes(0, 1))}
        if self.root:
            travel = recorded(action, "travel")
            moves[self.root] = travel[np.linspace(0, len(travel) - 1, len(frames)).round()
                                      .astype(int)]
        to_copy, back = array(spaces), inverse(self.from_source)
        return {name: to_copy @ move @ back @ array(self.armature.data.bones[name].matrix_local)
                for name, move in moves.items()}

    def add_take(self, action: Any) -> None:
        """The exporter writes each NLA strip as a take of the same name."""
        first, last = action.frame_range
        frames = np.linspace(first, last, max(round(last - first), 1) + 1)
        take = self.temporary(bpy.data.actions, actions.new_action("amble take", self.armature))
        actions.key_poses(take, self.armature, np.arange(len(frames), dtype=float),
                          self.sample(action, frames))
        track = self.armature.animation_data_create().nla_tracks.new()
        strip = track.strips.new("take", 0, take)
        actions.assign(strip, take)
        strip.name = action[RECORD]["clip"]

    def write(self, path: Path) -> None:
        for thing in self.objects:
            thing.select_set(True)
        with self.context.temp_override(selected_objects=self.objects):
            bpy.ops.export_scene.fbx(
                filepath=str(path), use_selection=True, object_types={"ARMATURE", "MESH"},
                global_scale=self.engine.unit, apply_unit_scale=False,
                apply_scale_options="FBX_SCALE_ALL", axis_forward="-Z", axis_up="Y",
                use_mesh_modifiers=False, mesh_smooth_type="FACE", add_leaf_bones=False,
                path_mode="COPY", embed_textures=True, bake_anim=True,
                bake_anim_use_nla_strips=True, bake_anim_use_all_actions=False,
                bake_anim_simplify_factor=0)  # dropping keys would make the feet slide


def export(context: Any, path: Path) -> str:
    settings = context.scene.amble
    source, takes = settings.armature, takes_of(settings.armature)
    if not takes:
        raise Refusal(f'The current action of "{source.name}" is not one that amble baked')
    if "fbx" not in dir(bpy.ops.export_scene):
        raise Refusal("Turn on Blender's FBX add-on, in Preferences > Add-ons")
    if not path.parent.is_dir():
        raise Refusal(f"There is no folder {path.parent}")
    with keeping_frame(context.scene), ExitStack() as cleanup:
        set_selection_aside(context, cleanup)
        cleanup.callback(actions.assign, source.animation_data, source.animation_data.action)
        copy = Copy(context, source, ENGINES[settings.engine], cleanup)
        copy.add_bones(settings.root_bone)
        meshes = copy.add_meshes()
        for action in takes:
            copy.add_take(action)
        # Unreal makes a bone of the armature's object, unless it has this name.
        for thing, name in [*meshes, (copy.armature, "Armature")]:
            borrow_name(thing, name, cleanup)
        folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix=".amble-",
                                                                   dir=path.parent))
        copy.write(Path(folder, path.name))
        os.replace(Path(folder, path.name), path)
    return f"Exported {len(takes)} {'take' if len(takes) == 1 else 'takes'} to {path.name}"
