"""What the user sets. Blender reads properties from a class's annotations."""

from typing import Any

import bpy
from bpy.props import (BoolProperty, CollectionProperty, EnumProperty, FloatProperty, IntProperty,
                       PointerProperty, StringProperty)

# The types of object that each of the three may be.
PICKS = {"armature": {"ARMATURE"}, "curve": {"CURVE"},
         "ground": {"MESH", "CURVE", "SURFACE", "FONT", "META", "EMPTY"}}
STYLES = ("natural", "relaxed", "march", "sneak", "heavy", "limp")
GAITS = {"auto": "Follows size and speed", "walk": "Two or four legs", "run": "Two legs",
         "trot": "Four legs", "gallop": "Four legs", "wave": "Six legs", "ripple": "Six legs",
         "tripod": "Six legs", "crawl": "Four legs or more"}
AXES = ("-Y", "+Y", "-X", "+X", "-Z", "+Z")
# From 4.5 on, a path that starts with // is shown as wrong unless its property allows for that.
RELATIVE = {"PATH_SUPPORTS_BLEND_RELATIVE"} if bpy.app.version >= (4, 5, 0) else set()


def object_property(name: str, description: str) -> Any:
    return PointerProperty(name=name.title(), description=description, type=bpy.types.Object,
                           poll=lambda _, thing: thing.type in PICKS[name])


def picked(settings: Any, name: str) -> Any:
    """The object, or None if it is of the wrong type.

    A property's poll only filters its menu. A script gets past it, and so does Object > Convert.
    """
    thing = getattr(settings, name)
    return thing if thing and thing.type in PICKS[name] else None


def axis_property(name: str, description: str) -> Any:
    return EnumProperty(name=name, description=description, items=[
        ("AUTO", "Auto", "As amble finds"), *((axis, axis, "") for axis in AXES)])


class Preferences(bpy.types.AddonPreferences):
    bl_idname = __package__
    __annotations__ = {
        "program": StringProperty(name="amble Command", subtype="FILE_PATH",
                                  description="Leave it empty to look on the PATH"),
    }

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "program")


class Message(bpy.types.PropertyGroup):
    __annotations__ = {"text": StringProperty(), "icon": StringProperty()}


class Settings(bpy.types.PropertyGroup):
    __annotations__ = {
        "armature": object_property("armature", "What walks"),
        "ground": object_property("ground", "What it walks on: an object, or an Empty with all "
                                  "that is below it"),
        "curve": object_property("curve", "The line that it follows, seen from above"),
        "speed": FloatProperty(name="Speed (m/s)", min=0, soft_max=10, step=10,
                               description="Metres a second. 0 is the body's natural pace"),
        "style": EnumProperty(name="Style", description="A way of walking",
                              items=[(name, name.title(), "") for name in STYLES]),
        "gait": EnumProperty(name="Gait", description="The order of the feet along the curve",
                             items=[(name, name.title(), use) for name, use in GAITS.items()]),
        "laps": IntProperty(name="Laps", default=1, min=1, max=100,
                            description="Times round a cyclic curve"),
        "timeline_markers": BoolProperty(
            name="Timeline Markers", default=True,
            description="Mark the footfalls in the timeline, as well as in the action"),
        "in_place": BoolProperty(name="In Place", description="Leave out the loops' root motion"),
        "up": axis_property("Up", "The armature's own axis that points from feet to back or head"),
        "forward": axis_property("Forward", "The armature's own axis that the body faces along"),
        "rig_file": StringProperty(name="Rig File", subtype="FILE_PATH", options=RELATIVE,
                                   description="A rig file that names the legs or limits bones"),
        "mute_constraints": BoolProperty(
            name="Mute Constraints",
            description="Key the bones' constraints off for as long as the action lasts"),
        "engine": EnumProperty(name="Engine", items=[("UNITY", "Unity", "In metres"),
                                                     ("UNREAL", "Unreal", "In centimetres")]),
        "root_bone": BoolProperty(
            name="Add Root Bone",
            description="In the FBX, add a bone at ground level that carries the root motion"),
        "messages": CollectionProperty(type=Message),
    }
