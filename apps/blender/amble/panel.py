"""The amble tab of the 3D Viewport's sidebar."""

import textwrap
from typing import Any

import bpy

from .fbx import takes_of
from .settings import picked

LETTER_WIDTH, MARGIN = 6.2, 75  # pixels at a scale of 1


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "amble"
    layout: Any

    def draw_settings(self, context: Any, *names: str) -> None:
        settings, column = context.scene.amble, self.layout.column()
        for name in names:
            row = column.row()
            # A check box's label would not fit in half of the sidebar.
            row.use_property_split = not isinstance(getattr(settings, name), bool)
            row.use_property_decorate = False
            row.prop(settings, name)


def draw_messages(layout: Any, context: Any) -> None:
    """A label is one line, so a message is wrapped here."""
    width = context.region.width / context.preferences.system.ui_scale
    letters = max(int((width - MARGIN) / LETTER_WIDTH), 16)
    for message in context.scene.amble.messages:
        column = layout.box().column(align=True)
        column.scale_y = 0.8
        for index, line in enumerate(textwrap.wrap(message.text, letters)):
            column.label(text=line, icon="BLANK1" if index else message.icon, translate=False)


class WalkPanel(Sidebar, bpy.types.Panel):
    bl_idname = "AMBLE_PT_walk"
    bl_label = "Walk"

    def draw(self, context: Any) -> None:
        curve = picked(context.scene.amble, "curve")
        is_cyclic = curve and any(spline.use_cyclic_u for spline in curve.data.splines[:1])
        self.draw_settings(context, "armature", "ground", "curve", *["laps"] * bool(is_cyclic))
        self.draw_settings(context, "speed", "style", "gait", "timeline_markers")
        row = self.layout.row()
        row.scale_y = 1.4
        row.operator("amble.bake", icon="ARMATURE_DATA")
        draw_messages(self.layout, context)


class SetPanel(Sidebar, bpy.types.Panel):
    bl_idname = "AMBLE_PT_set"
    bl_label = "Locomotion Set"

    def draw(self, context: Any) -> None:
        self.draw_settings(context, "in_place")
        self.layout.operator("amble.bake_set", icon="ACTION")


class RigPanel(Sidebar, bpy.types.Panel):
    bl_idname = "AMBLE_PT_rig"
    bl_label = "Rig"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        self.draw_settings(context, "up", "forward", "rig_file", "mute_constraints")


class ExportPanel(Sidebar, bpy.types.Panel):
    bl_idname = "AMBLE_PT_export"
    bl_label = "Game Engine"

    def draw(self, context: Any) -> None:
        self.draw_settings(context, "engine", "root_bone")
        armature = context.scene.amble.armature
        count = len(takes_of(armature)) if armature else 0
        row = self.layout.row()
        row.enabled = count > 0
        row.operator("amble.export_fbx", icon="EXPORT",
                     text=f"Export FBX ({count} Takes)" if count > 1 else "Export FBX")
