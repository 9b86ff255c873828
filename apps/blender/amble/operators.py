"""The panel's buttons."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy_extras.io_utils import ExportHelper

from . import fbx
from .baking import Baker
from .command import Refusal, find_program
from .settings import picked


def is_ready(operator: Any, context: Any, *needed: str) -> bool:
    settings = context.scene.amble
    for name in needed:
        thing = getattr(settings, name)
        if not thing or thing.name not in context.view_layer.objects:
            operator.poll_message_set(f"Pick the {name}, from this view layer")
            return False
        if not picked(settings, name):
            operator.poll_message_set(f'"{thing.name}" is of type {thing.type.title()}, '
                                      f"so it cannot be the {name}")
            return False
    animation = settings.armature.animation_data
    if context.mode not in ("OBJECT", "POSE"):
        operator.poll_message_set("Go to Object Mode or Pose Mode")
    elif animation and animation.use_tweak_mode:
        operator.poll_message_set("Leave the NLA editor's tweak mode")
    elif settings.armature.library:
        operator.poll_message_set("The armature is linked; make a library override of it")
    else:
        return True
    return False


def is_enabled(thing: Any, collection: Any) -> bool:
    return not (thing.hide_viewport or collection.hide_viewport) and (
        collection in thing.users_collection
        or any(is_enabled(thing, child) for child in collection.children))


def attempt(operator: Any, context: Any, work: Callable[[list[str]], str]) -> set[str]:
    """Reports how the work went, and keeps that in the panel, since reports soon fade."""
    warnings: list[str] = []
    try:
        context.view_layer.update()
        armature = context.scene.amble.armature
        if not is_enabled(armature, context.scene.collection):
            raise Refusal(f'"{armature.name}" is disabled in viewports, so Blender cannot pose it')
        outcome = ("INFO", work(warnings))
    except (Refusal, OSError) as error:
        outcome = ("ERROR", str(error))
    messages = context.scene.amble.messages
    messages.clear()
    for level, text in [outcome, *(("WARNING", warning) for warning in warnings)]:
        operator.report({level}, text)
        message = messages.add()
        message.text = text
        message.icon = {"INFO": "CHECKMARK", "WARNING": "ERROR", "ERROR": "CANCEL"}[level]
    return {"FINISHED" if outcome[0] == "INFO" else "CANCELLED"}


def bake(context: Any, method: Callable[[Baker], str], warnings: list[str]) -> str:
    preferred = context.preferences.addons[__package__].preferences.program
    program = find_program(bpy.path.abspath(preferred))
    with tempfile.TemporaryDirectory(prefix="amble-") as folder:
        return method(Baker(context, program, Path(folder), warnings))


class BakeWalk(bpy.types.Operator):
    """Give the armature a new action that walks the curve on the ground"""

    bl_idname = "amble.bake"
    bl_label = "Bake"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_ready(cls, context, "armature", "ground", "curve")

    def execute(self, context: Any) -> set[str]:
        return attempt(self, context, lambda warnings: bake(context, Baker.bake_walk, warnings))


class BakeSet(bpy.types.Operator):
    """Make a looping action each for idle, walk, run, backward, strafes and turns"""

    bl_idname = "amble.bake_set"
    bl_label = "Bake Set"
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_ready(cls, context, "armature")

    def execute(self, context: Any) -> set[str]:
        return attempt(self, context, lambda warnings: bake(context, Baker.bake_set, warnings))


class ExportFbx(bpy.types.Operator, ExportHelper):
    """Write the character with its baked action, or with the whole set that it is one of"""

    bl_idname = "amble.export_fbx"
    bl_label = "Export FBX"
    filename_ext = ".fbx"
    __annotations__ = {
        "filter_glob": bpy.props.StringProperty(default="*.fbx", options={"HIDDEN"}),
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_ready(cls, context, "armature")

    def execute(self, context: Any) -> set[str]:
        path = Path(bpy.path.abspath(self.filepath))
        return attempt(self, context, lambda _: fbx.export(context, path))
