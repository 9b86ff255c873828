"""Reads the GLB, BVH and CSV that a bake writes, as each bone's place in every frame."""

import csv
import json
import struct

import numpy as np

REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


def matrices(translation, rotation, scale):
    """One 4 x 4 for each row."""
    x, y, z, w = rotation.T
    turns = np.array([[1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
                      [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
                      [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)]])
    result = np.tile(np.eye(4), (len(x), 1, 1))
    result[:, :3, :3] = turns.transpose(2, 0, 1) * scale[:, None, :]
    result[:, :3, 3] = translation
    return result


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20:20 + length]), data[28 + length:]
        self.parents = {child: index for index, node in enumerate(self.json["nodes"])
                        for child in node.get("children", [])}
        self.walkers = self.json["extras"]["amble"]["walkers"]
        self.names = [animation.get("name") for animation in self.json["animations"]]

    def floats(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        start = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
        values = np.frombuffer(self.binary, "<f4", accessor["count"] * width,
                               start + accessor.get("byteOffset", 0))
        return values.reshape(-1, width).astype(float)

    def clip(self, name="amble"):
        return Clip(self, self.json["animations"][self.names.index(name)])

    def bones(self, walker=0):
        """Their nodes, by name."""
        first = self.walkers[walker]["root"] + 1
        return {self.json["nodes"][node].get("name"): node
                for node in range(first, first + self.walkers[walker]["bone_count"])}


class Clip:
    def __init__(self, glb, animation):
        self.glb, self.extras = glb, animation.get("extras", {}).get("amble")
        samplers = animation["samplers"]
        self.times = glb.floats(samplers[0]["input"])[:, 0]
        self.tracks = {(channel["target"]["node"], channel["target"]["path"]):
                       glb.floats(samplers[channel["sampler"]]["output"])
                       for channel in animation["channels"]}

    def world(self, node):
        still = REST | self.glb.json["nodes"][node]
        local = matrices(*(self.tracks.get((node, path), np.tile(still[path], (len(self.times), 1)))
                           for path in REST))
        return self.world(self.glb.parents[node]) @ local if node in self.glb.parents else local

    def places(self, node):
        return self.world(node)[:, :3, 3]


class Table:
    def __init__(self, path):
        with open(path, newline="", encoding="utf-8") as file:
            self.header, *rows = csv.reader(file)
        self.columns = dict(zip(self.header, np.array(rows, float).T))
        self.times = self.columns["time"]
        self.bones = [name[:-2] for name in self.header
                      if name.endswith(".x") and not name.endswith("placement.x")]

    def places(self, name):
        return np.column_stack([self.columns[f"{name}.{axis}"] for axis in "xyz"])


def turns_about(axis, degrees):
    half = np.radians(degrees) / 2
    rotation = np.column_stack([np.sin(half) * (axis == each) for each in "XYZ"] + [np.cos(half)])
    return matrices(np.zeros((len(half), 3)), rotation, np.ones((len(half), 3)))


class Bvh:
    def __init__(self, path):
        hierarchy, motion = path.read_text(encoding="utf-8").split("\nMOTION\n")
        count, frame_time, *rows = motion.splitlines()
        self.frame_time = float(frame_time.removeprefix("Frame Time:"))
        self.values = np.array([row.split() for row in rows], float)
        assert len(rows) == int(count.removeprefix("Frames:"))
        self.channels, self.world = {}, {}
        columns, above = iter(self.values.T), [np.eye(4)]
        for word, *rest in map(str.split, hierarchy.splitlines()):
            if word in ("ROOT", "JOINT"):
                (name,) = rest
                assert name not in self.world
            elif word == "{":
                above.append(above[-1])
            elif word == "}":
                above.pop()
            elif word == "OFFSET":
                local = np.tile(np.eye(4), (len(rows), 1, 1))
                local[:, :3, 3] = np.array(rest, float)
            elif word == "CHANNELS":
                self.channels[name] = {channel: next(columns) for channel in rest[1:]}
                above[-1] = self.world[name] = above[-1] @ self.moved(local, self.channels[name])
        assert len(above) == 1 and next(columns, None) is None

    @staticmethod
    def moved(local, channels):
        for channel, values in channels.items():
            if channel.endswith("position"):
                local[:, "XYZ".index(channel[0]), 3] = values
            else:
                local = local @ turns_about(channel[0], values)
        return local

    def places(self, name):
        return self.world[name][:, :3, 3]
