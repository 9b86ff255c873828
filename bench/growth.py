#!/usr/bin/env python3
"""Measures the command on jobs of a usual size and of ten times it, for docs/performance.md.

    bench/growth.py build/amble [WORD]    only the jobs whose names hold WORD
"""

import array
import json
import math
import multiprocessing
import os
import struct
import sys
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
FLOAT, UNSIGNED = 5126, 5125


def scene(walkers: list[Json], seconds: float = 2) -> str:
    return json.dumps({"duration": seconds, "walkers": walkers})


def commands(count: int) -> str:
    orders = [{"t": 10 * i / count, "speed": 1, "turn": i % 20} for i in range(count)]
    return scene([{"rig": "human", "commands": orders}], 10)


def path(count: int) -> str:
    return scene([{"rig": "human", "path": [[i % 2 / 99, i / 9999] for i in range(count)]}])


def group(count: int) -> str:
    return scene([{"rig": "human", "group": {"count": count}, "commands": [{"t": 0, "speed": 1}]}])


def loners(count: int) -> str:
    return scene([{"rig": "human", "at": [i % 100 / 2, i / 200]} for i in range(count)])


def rig_file(carried: list[Json]) -> str:
    ankle = {"joint": "ankle", "role": "ankle", "at": [0, -0.4, 0], "shape": "box", "size": 0.1}
    knee = {"joint": "knee", "role": "knee", "at": [0, -0.4, 0], "children": [ankle]}
    hip = {"joint": "hip", "role": "hip", "at": [0.1, 0, 0], "mirror": True, "children": [knee]}
    return json.dumps({"body": {"joint": "trunk", "role": "pelvis", "children": [hip, *carried]}})


def joints(count: int) -> str:
    return rig_file([{"joint": f"j{i}", "shape": "box", "size": 0.1} for i in range(count)])


def parts(count: int) -> str:
    return rig_file([{"shape": "box", "size": 0.1, "material": [i / count, 0, 0]}
                     for i in range(count)])


def nested(depth: int) -> str:
    chain: list[Json] = []
    for i in range(depth):
        chain = [{"joint": f"j{i}", "role": "tail", "at": [0, 0, -1 / depth], "children": chain}]
    return rig_file(chain)


def robot(count: int) -> str:
    def hang(name: str, parent: str, place: str, kind: str = "revolute") -> str:
        return (f'<link name="{name}"><visual><geometry><sphere radius="0.03"/></geometry></visual>'
                '<collision><geometry><sphere radius="0.03"/></geometry></collision></link>'
                f'<joint name="{name}" type="{kind}"><parent link="{parent}"/>'
                f'<child link="{name}"/><origin xyz="{place}"/><axis xyz="0 1 0"/>'
                '<limit lower="-2" upper="2" velocity="20"/></joint>')

    legs = [hang(f"hip{y}", "c0", f"0 {y} 0") + hang(f"knee{y}", f"hip{y}", "0 0 -0.4")
            + hang(f"foot{y}", f"knee{y}", "0 0 -0.4") for y in (0.1, -0.1)]
    mast = [hang(f"c{i + 1}", f"c{i}", f"0 0 {1 / count}", "fixed") for i in range(count)]
    return f'<robot><link name="c0"/>{"".join(legs + mast)}</robot>'


def sheet(triangles: int, width: float = 1) -> tuple[list[float], list[int]]:
    """The vertices and corners of a rippled square."""
    side = math.isqrt(triangles // 2) + 1
    vertices = [width * number for z in range(side) for x in range(side)
                for number in (x / side - 0.5, math.sin(x + z) / side / 9, z / side - 0.5)]
    cells = (z * side + x for z in range(side - 1) for x in range(side - 1))
    return vertices, [i + step for i in cells for step in (0, side, 1, 1, side, side + 1)]


def glb(nodes: list[Json], triangles: int, shares: int = 1, width: float = 1,
        **more: Any) -> bytes:
    """Its one mesh is a sheet, as `shares` primitives that all name the same vertices."""
    vertices, corners = sheet(triangles, width)
    each = len(corners) // 3 // shares * 3
    buffer = array.array("f", vertices).tobytes() + array.array("I", corners).tobytes()
    runs = [{"bufferView": 0, "byteOffset": 4 * (len(vertices) + i * each), "count": each,
             "componentType": UNSIGNED, "type": "SCALAR"} for i in range(shares)]
    text = json.dumps({
        "asset": {"version": "2.0"}, "nodes": nodes, "buffers": [{"byteLength": len(buffer)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(buffer)}],
        "accessors": [{"bufferView": 0, "count": len(vertices) // 3, "componentType": FLOAT,
                       "type": "VEC3"}, *runs],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1 + i}
                                   for i in range(shares)]}], **more}).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4s3I4s", b"glTF", 2, 28 + len(text) + len(buffer), len(text), b"JSON")
            + text + struct.pack("<I4s", len(buffer), b"BIN\0") + buffer)


def character(bones: int, triangles: int, in_chain: bool = False) -> bytes:
    """Two legs, and more bones above the hips. Ten of them show a small sheet each."""
    nodes: list[Json] = [{"translation": [0, 1, 0], "children": [], "mesh": 0}]

    def add(parent: int, *place: float) -> int:
        nodes[parent]["children"].append(len(nodes))
        nodes.append({"translation": place, "children": []})
        return len(nodes) - 1

    for side in 0.1, -0.1:
        bone = 0
        for place in (side, 0, 0), (0, -0.45, 0.03), (0, -0.45, -0.03), (0, -0.1, 0.15):
            bone = add(bone, *place)
            nodes[bone]["mesh"] = 0
    chest = bone = add(0, 0, 0.3, 0)
    nodes[chest]["mesh"] = 0
    for i in range(bones):
        bone = add(bone, 0, 0.3 / bones, 0) if in_chain else add(chest, i / bones / 9, 0.1, 0)
    return glb(nodes, triangles // 10, width=0.08)


def tiles(count: int) -> bytes:
    side = math.isqrt(count)
    return glb([{"mesh": 0, "translation": [i % side, 0, i // side]} for i in range(count)], 8)


def obj(triangles: int) -> str:
    vertices, corners = sheet(triangles)
    return ("v {:.5f} {:.5f} {:.5f}\n" * (len(vertices) // 3)).format(*vertices) + (
        "f {} {} {}\n" * (len(corners) // 3)).format(*(corner + 1 for corner in corners))


def png(pixels: int) -> bytes:
    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    side = math.isqrt(pixels)
    row = b"\0" + bytes(i % 256 for i in range(side))
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(row * side)) + chunk(b"IEND"))


def textured(pixels: int) -> bytes:
    Path("texture.png").write_bytes(png(pixels))
    return glb([{"mesh": 0}], 2, images=[{"uri": "texture.png"}], textures=[{"source": 0}])


def ascii_grid(cells: int) -> str:
    side = math.isqrt(cells)
    row = " ".join(f"{math.sin(i / 9):.3f}" for i in range(side)) + "\n"
    return f"ncols {side}\nnrows {side}\ncellsize 1\n" + row * side


@dataclass
class Job:
    name: str
    usual: int
    line: str  # {size} is the size, {side} its root, and {seconds} as many frames take
    file: str = ""
    make: Callable[[int], str | bytes] | None = None


PLAY, BAKE = "bake in.json -o out.json", "bake --duration 1 -o out.glb --rig"
JOBS = [
    Job("Nothing: starting and stopping", 0, "--version"),
    Job("Commands in a scene", 2_000, PLAY, "in.json", commands),
    Job("Points of a path", 10_000, PLAY, "in.json", path),
    Job("Walkers, for 1 s", 10_000, "bench --walkers {size} --ticks 60"),
    Job("Walkers that a scene lists one by one", 500, PLAY, "in.json", loners),
    Job("Walkers in a GLB", 100, "bake in.json -o out.glb", "in.json", group),
    Job("Frames in a GLB", 3_000, "bake --rig human --duration {seconds} -o out.glb"),
    Job("Frames in a CSV", 3_000, "bake --rig human --duration {seconds} -o out.csv"),
    Job("Nesting of a rig file", 45, f"{BAKE} in.json", "in.json", nested),
    Job("Joints of a rig file", 100, f"{BAKE} in.json", "in.json", joints),
    Job("Parts of a rig file, each of its own colour", 1_000, f"{BAKE} in.json", "in.json", parts),
    Job("Links of a URDF, in a chain", 100, f"{BAKE} in.urdf", "in.urdf", robot),
    Job("Bones of a glTF, side by side", 1_000, f"{BAKE} in.glb", "in.glb",
        lambda size: character(size, 64)),
    Job("Bones of a glTF, in a chain", 100, f"{BAKE} in.glb", "in.glb",
        lambda size: character(size, 64, in_chain=True)),
    Job("Triangles of a character", 100_000, f"{BAKE} in.glb", "in.glb",
        lambda size: character(0, size)),
    Job("Triangles of a level, as GLB", 100_000, "inspect in.glb", "in.glb",
        lambda size: glb([{"mesh": 0}], size)),
    Job("The same, as primitives of 500 that share vertices", 100_000, "inspect in.glb", "in.glb",
        lambda size: glb([{"mesh": 0}], size, size // 500)),
    Job("The same, as OBJ", 100_000, "inspect in.obj", "in.obj", obj),
    Job("Nodes of a level", 10_000, "inspect in.glb", "in.glb", tiles),
    Job("Pixels of a texture", 4_000_000, "inspect in.glb", "in.glb", textured),
    Job("Cells of a PNG", 4_000_000, "inspect in.png", "in.png", png),
    Job("Cells of an ESRI ASCII grid", 1_000_000, "inspect in.asc", "in.asc", ascii_grid),
    Job("Pixels of a picture", 500_000, "render --size {side}x{side} -o out.png"),
]


def write_input(job: Job, size: int) -> None:
    content = job.make(size) if job.make else None
    if content:
        Path(job.file).write_bytes(content.encode() if isinstance(content, str) else content)


def measure(amble: str, job: Job, size: int) -> tuple[float, float]:
    """Seconds of the processor, and megabytes at the peak."""
    # A child's peak starts from its parent's, so this process must stay small.
    writer = multiprocessing.get_context("fork").Process(target=write_input, args=(job, size))
    writer.start()
    writer.join()
    words = job.line.format(size=size, side=math.isqrt(size), seconds=size / 30).split()
    quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
             (os.POSIX_SPAWN_OPEN, 2, "messages", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)]
    child = os.posix_spawn(amble, [amble, *words], os.environ, file_actions=quiet)
    _, status, usage = os.wait4(child, 0)
    if status != 0:
        sys.exit(f"growth.py: {job.name}, at {size}: {Path('messages').read_text()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(amble: str, word: str = "") -> None:
    amble = os.path.abspath(amble)
    sys.setrecursionlimit(10_000)
    print("| Job | Usual size | Seconds | At ten times | MB | At ten times |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for job in (job for job in JOBS if word in job.name):
            small, large = (measure(amble, job, size) for size in (job.usual, 10 * job.usual))
            print(f"| {job.name} | {job.usual:,} | {small[0]:.2f} | {large[0]:.2f} "
                  f"| {small[1]:.0f} | {large[1]:.0f} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
