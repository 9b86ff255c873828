"""The little of glTF that passes between the add-on and the command."""

import json
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from .spaces import Array, array, composed

COMPONENTS = {"<u2": 5123, "<u4": 5125, "<f4": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
AT_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
FILE_HEADER, CHUNK_HEADER = 12, 8  # bytes


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()
        self.json: dict[str, Any] = {"asset": {"version": "2.0"}, "scene": 0}

    def add(self, kind: str, item: dict[str, Any]) -> int:
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def add_rows(self, rows: Array, component: str, **more: Any) -> int:
        data = rows.astype(component).tobytes()
        view = self.add("bufferViews",
                        {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data)})
        self.data += data
        return self.add("accessors", {"bufferView": view, "componentType": COMPONENTS[component],
                                      "count": len(rows), "type": TYPES[rows.shape[1]], **more})

    def add_mesh(self, points: Array, triangles: Array, **attributes: int) -> int:
        points = points.astype("<f4")
        attributes["POSITION"] = self.add_rows(points, "<f4", min=points.min(axis=0).tolist(),
                                               max=points.max(axis=0).tolist())
        indices = self.add_rows(triangles.reshape(-1, 1), "<u4")
        return self.add("meshes", {"primitives": [{"attributes": attributes, "indices": indices}]})

    def write(self, path: Path, roots: list[int]) -> None:
        self.add("scenes", {"nodes": roots})
        if self.data:
            self.add("buffers", {"byteLength": len(self.data)})
        text = json.dumps(self.json).encode()
        chunks = ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self.data)))
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks if data)
        path.write_bytes(b"glTF" + struct.pack("<II", 2, FILE_HEADER + len(body)) + body)


@dataclass
class Clip:
    name: str
    facts: dict[str, Any]  # a loop's speeds and gait
    times: Array
    placement: Array  # in amble's world, as are the nodes
    nodes: list[Array]  # in the order of the file that amble was given
    hips: list[int]  # the node at the top of each leg
    feet: list[int]


class Reader:
    def __init__(self, path: Path) -> None:
        content = path.read_bytes()
        start = FILE_HEADER + CHUNK_HEADER
        end = start + struct.unpack_from("<I", content, FILE_HEADER)[0]
        self.json = json.loads(content[start:end])
        self.data = content[end + CHUNK_HEADER:]

    def rows(self, index: int) -> Array:
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        width = next(width for width, name in TYPES.items() if name == accessor["type"])
        start = view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        floats = np.frombuffer(self.data, "<f4", accessor["count"] * width, start)
        return array(floats).reshape(-1, width)

    def clips(self) -> list[Clip]:
        return [self.clip(animation) for animation in self.json["animations"]]

    def clip(self, animation: dict[str, Any]) -> Clip:
        samplers = animation["samplers"]
        times = self.rows(samplers[0]["input"])[:, 0]
        tracks = {(channel["target"]["node"], channel["target"]["path"]):
                  self.rows(samplers[channel["sampler"]]["output"])
                  for channel in animation["channels"]}
        world = {}
        waiting = [(index, np.eye(4)) for index in self.json["scenes"][0]["nodes"]]
        while waiting:
            index, parent = waiting.pop()
            node = self.json["nodes"][index]
            parts = [np.broadcast_to(tracks.get((index, path), array(node.get(path, rest))),
                                     (len(times), len(rest))) for path, rest in AT_REST.items()]
            world[index] = parent @ composed(*parts)
            waiting += [(child, world[index]) for child in node.get("children", ())]
        walker = self.json["extras"]["amble"]["walkers"][0]
        root = walker["root"]
        return Clip(animation["name"], animation.get("extras", {}).get("amble", {}), times,
                    world[root], [world[root + 1 + i] for i in range(walker["bone_count"])],
                    [leg["joints"][0] - root - 1 for leg in walker["legs"]],
                    [leg["foot"] - root - 1 for leg in walker["legs"]])
