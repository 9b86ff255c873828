"""Footfalls as markers, in an action and in the timeline."""

from typing import Any

import bpy

from .actions import RECORD, is_baked
from .body import TAIL


def mark_footfalls(action: Any, legs: list[Any], events: list[Any], fps: float) -> None:
    for event in events:
        if event["kind"] == "footfall":
            marker = action.pose_markers.new(legs[event["leg"]]["foot"].removesuffix(TAIL))
            marker.frame = round(action.frame_start) + round(event["time"] * fps)


def unmark_timeline(markers: Any, action: Any) -> None:
    """A marker that was moved or renamed is the user's, and stays."""
    del action[RECORD]["marked"]
    for old in action.pose_markers:
        if same := [each for each in markers if (each.name, each.frame) == (old.name, old.frame)]:
            markers.remove(same[0])


def mark_timeline(scene: Any, armature: Any, action: Any) -> None:
    """In place of this armature's last walk."""
    markers = scene.timeline_markers
    for other in filter(is_baked, bpy.data.actions):
        if other[RECORD].get("marked") == armature.name:
            unmark_timeline(markers, other)
    if scene.amble.timeline_markers:
        action[RECORD]["marked"] = armature.name
        for footfall in action.pose_markers:
            markers.new(footfall.name, frame=footfall.frame).select = False
