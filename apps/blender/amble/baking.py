"""The two bakes: a walk along a curve, and the locomotion set."""

import json
import math
import uuid
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from . import actions, glb
from .actions import RECORD, is_baked
from .body import Body
from .command import Command, Refusal
from .fidelity import check_playback
from .markers import mark_footfalls, mark_timeline
from .poses import poses_of
from .scenery import Ground, read_path
from .spaces import Y_UP, Array, array, inverse, to_amble

ON_FRAME = 1e-2  # frames, within which a key is on one
ALONG_AXIS = 0.9999  # a cosine
ABOVE_FLOOR = 0.01  # of the body's size


def read_overrides(path: str) -> dict[str, Any]:
    try:
        rig = json.loads(Path(bpy.path.abspath(path)).read_bytes())
    except (OSError, ValueError) as error:
        raise Refusal(f"The rig file {path} cannot be read: {error}") from error
    if not isinstance(rig, dict):
        raise Refusal(f"The rig file {path} must hold a JSON object")
    # The armature settles these. Any other field goes on to amble, which knows a misspelt one.
    return {name: value for name, value in rig.items()
            if name not in ("model", "name", "height", "up", "forward")}


class Baker:
    """Changes nothing in the scene until amble has succeeded."""

    def __init__(self, context: Any, program: str, folder: Path, warnings: list[str]) -> None:
        self.context, self.scene, self.settings = context, context.scene, context.scene.amble
        self.armature = self.settings.armature
        self.fps = self.scene.render.fps / self.scene.render.fps_base
        self.folder, self.warnings = folder, warnings
        self.body = Body(context, self.armature)
        name = f'"{self.armature.name}"'
        self.command = Command(program, folder, inverse(to_amble(self.scene)), warnings,
                               {"rig.json": name, "armature.glb": name}, name)
        self.body.write(self.folder / "armature.glb")

    def describe_rig(self) -> dict[str, Any]:
        rig = read_overrides(self.settings.rig_file) if self.settings.rig_file else {}
        rig["model"] = "armature.glb"
        for name in ("up", "forward"):
            if (choice := getattr(self.settings, name)) != "AUTO":
                sign, axis = choice
                way = self.body.to_model[:3, "XYZ".index(axis)] * (-1 if sign == "-" else 1)
                rig[name] = (way / np.linalg.norm(way)).tolist()
        return rig

    def run(self, *flags: str) -> list[glb.Clip]:
        settings = self.settings
        speed = [f"--speed={settings.speed:.6g}"] if settings.speed > 0 else []
        self.command.bake("--rig=rig.json", f"--fps={self.fps:.9g}", f"--style={settings.style}",
                          "--output=baked.glb", "--footfalls=steps.json", *speed, *flags)
        return glb.Reader(self.folder / "baked.glb").clips()

    def settle_rig(self) -> Array:
        """Writes the rig file, and gives its stance.

        amble also tries a root bone's axes for up, but here a slanted bone is only that.
        """
        rig, earlier = self.describe_rig(), len(self.warnings)
        stance = self.find_stance(rig)
        up = stance[1, :3] / np.linalg.norm(stance[1, :3])
        axis = int(np.abs(up).argmax())
        if abs(up[axis]) > ALONG_AXIS:
            return stance
        del self.warnings[earlier:]
        return self.find_stance(rig | {"up": ("-" if up[axis] < 0 else "+") + "xyz"[axis]})

    def find_stance(self, rig: dict[str, Any]) -> Array:
        """From model space to the body standing at amble's origin, facing +Z."""
        (self.folder / "rig.json").write_text(json.dumps(rig))
        self.command.bake("--rig=rig.json", "--passes=0", "--speed=0", "--duration=0.1",
                          "--output=standing.glb")
        return array(glb.Reader(self.folder / "standing.glb").clips()[0].placement[0])

    def trip_flags(self) -> list[str]:
        settings = self.settings
        path = read_path(self.context, settings.curve, settings.laps, self.body.size,
                         self.warnings)
        ground = Ground(self.context, settings.ground, self.armature)
        ground.write(self.folder / "ground.glb")
        self.command.names["ground.glb"] = f'"{settings.ground.name}"'
        floor = ground.floor_near(path[0])
        height = "" if floor is None else f"{floor + ABOVE_FLOOR * self.body.size:.4f},"
        ahead = path[1] - path[0]
        return ["--terrain=ground.glb", f"--at={path[0][0]:.4f},{height}{path[0][2]:.4f}",
                f"--heading={math.degrees(math.atan2(ahead[0], ahead[2])):.3f}",
                "--path=" + " ".join(f"{x:.4f},{z:.4f}" for x, _, z in path[1:])]

    def bake_walk(self) -> str:
        flags = self.trip_flags()
        stance = self.settle_rig()
        clip, = self.run(f"--gait={self.settings.gait}", *flags)
        clip.name = self.settings.curve.name
        to_armature = inverse(to_amble(self.scene) @ self.body.world)
        action, = self.add_actions([clip], to_armature, stance, shown=clip)
        self.scene.frame_end = max(self.scene.frame_end, math.ceil(action.frame_end))
        mark_timeline(self.scene, self.armature, action)
        return (f'Baked "{action.name}": {clip.times[-1]:.1f} s, '
                f"{len(action.pose_markers)} footfalls")

    def bake_set(self) -> str:
        stance = self.settle_rig()
        clips = self.run("--set")
        shown = next(clip for clip in clips if clip.name == "walk")
        self.add_actions(clips, inverse(stance @ self.body.to_model), stance, shown)
        return f'Baked {len(clips)} loops for "{self.armature.name}"'

    def add_actions(self, clips: list[glb.Clip], to_armature: Array, stance: Array,
                    shown: glb.Clip) -> list[Any]:
        steps = json.loads((self.folder / "steps.json").read_bytes())
        animation = self.armature.animation_data or self.armature.animation_data_create()
        self.put_aside(animation)
        made, batch = [], uuid.uuid4().hex
        for clip, footfalls in zip(clips, steps["clips"]):
            frames = self.frames_of(clip)
            if clip.facts and self.settings.in_place:
                held = stance @ inverse(clip.placement)
                clip.placement, clip.nodes = held @ clip.placement, [held @ n for n in clip.nodes]
            poses = {name: pose[:len(frames)]
                     for name, pose in poses_of(self.body, clip, to_armature).items()}
            action = self.add_action(clip, frames)
            actions.key_poses(action, self.armature, frames, poses)
            if self.settings.mute_constraints:
                actions.key_mutes(action, self.armature, frames)
            mark_footfalls(action, steps["walkers"][0]["legs"], footfalls["events"], self.fps)
            travel = to_armature @ clip.placement[:len(frames)] @ self.body.to_model
            action[RECORD] = {"batch": batch, "clip": clip.name, "loop": bool(clip.facts),
                              "stance": (Y_UP.T @ stance @ self.body.to_model).ravel().tolist(),
                              "travel": travel.ravel().tolist()}
            made.append(action)
            if clip is shown:
                playback = action, frames, poses
        actions.assign(animation, playback[0])
        self.warnings += check_playback(self.context, self.body, *playback[1:])
        return made

    def put_aside(self, animation: Any) -> None:
        """An action that nothing uses would be lost when the file is saved."""
        action = animation.action
        if action and action.users == 1:
            action.use_fake_user = True
        if is_baked(action):
            animation.action = None
            actions.release_constraints(self.armature, action)

    def frames_of(self, clip: glb.Clip) -> Array:
        """A walk's last key is at its duration, and is left out if that is between frames."""
        frames = np.arange(len(clip.times), dtype=float)
        if abs(clip.times[-1] * self.fps - frames[-1]) > ON_FRAME:
            frames = clip.times * self.fps if clip.facts else frames[:-1]
        return array(frames + self.scene.frame_start)

    def add_action(self, clip: glb.Clip, frames: Array) -> Any:
        action = actions.new_action(f"{self.armature.name} {clip.name}", self.armature)
        action.use_fake_user = action.use_frame_range = True
        action.frame_start, action.frame_end = frames[0], frames[-1]
        action.use_cyclic = bool(clip.facts)
        for name in ("speed", "turn", "strafe", "gait") if clip.facts else ():
            action[name] = clip.facts[name]
        return action
