"""Run by Blender: imports bakes, and writes where each object and bone is at each time.

Usage: blender -b -P blender_poses.py -- JOBS.json OUT.json, where a job is {path, frames, times}
"""

import builtins
import json
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's importers were written for an older numpy and Python than Debian gives them.
vars(numpy).setdefault("bool", bool)
plain_open = builtins.open
builtins.open = lambda path, mode="r", *more, **named: plain_open(
    path, mode.replace("U", ""), *more, **named)


def places():
    for thing in bpy.context.scene.objects:
        yield thing.name, thing.matrix_world.translation
        for bone in thing.pose.bones if thing.pose else ():
            yield bone.name, thing.matrix_world @ bone.head


def play(job):
    bpy.ops.wm.read_homefile(use_empty=True)
    scene = bpy.context.scene
    if job["path"].endswith(".bvh"):
        bpy.ops.import_anim.bvh(filepath=job["path"], frame_start=1)
        frames = [frame + 1 for frame in job["frames"]]
    else:
        bpy.ops.import_scene.gltf(filepath=job["path"])
        frames = [time * scene.render.fps for time in job["times"]]
    result = {}
    for frame in frames:
        scene.frame_set(int(frame), subframe=frame % 1)
        for name, (x, y, z) in places():
            result.setdefault(name, []).append((x, z, -y))  # back to Y up
    return result


jobs, output = map(Path, sys.argv[-2:])
output.write_text(json.dumps([play(job) for job in json.loads(jobs.read_text())]))
