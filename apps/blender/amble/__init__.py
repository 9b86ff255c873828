"""Walks an armature along a curve with the amble command. docs/blender.md is the manual."""

import bpy

from . import operators, panel, settings

# For Blender before 4.2. Later ones read blender_manifest.toml.
bl_info = {
    "name": "amble",
    "description": "Walk any armature along a curve, over any ground",
    "author": "The amble authors",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > amble",
    "category": "Animation",
}

CLASSES = (settings.Preferences, settings.Message, settings.Settings,
           operators.BakeWalk, operators.BakeSet, operators.ExportFbx,
           panel.WalkPanel, panel.SetPanel, panel.RigPanel, panel.ExportPanel)


def register() -> None:
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.types.Scene.amble = bpy.props.PointerProperty(type=settings.Settings)


def unregister() -> None:
    del bpy.types.Scene.amble
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
