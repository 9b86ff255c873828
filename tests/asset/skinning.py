"""Plays a baked GLB as an engine would, skins included."""

import json
import struct

import numpy as np

TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def matrix_of(node):
    x, y, z, w = node.get("rotation", [0, 0, 0, 1])
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20:20 + length])
        self.binary = data[28 + length:]
        self.nodes = self.json["nodes"]
        self.names = [node.get("name") for node in self.nodes]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0):][:view["byteLength"]]

    def values(self, index):
        accessor = self.json["accessors"][index]
        kind, width = np.dtype(TYPES[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = self.json["bufferViews"][accessor["bufferView"]].get("byteStride")
        return np.ndarray((accessor["count"], width), kind, self.view(accessor["bufferView"]),
                          accessor.get("byteOffset", 0),
                          (stride or width * kind.itemsize, kind.itemsize))

    def pose(self, frame):
        """Each node's world matrix, at a key of the first animation."""
        nodes = [dict(node) for node in self.nodes]
        animation = self.json["animations"][0]
        for channel in animation["channels"]:
            keys = self.values(animation["samplers"][channel["sampler"]]["output"])
            nodes[channel["target"]["node"]][channel["target"]["path"]] = keys[frame]
        world = {}
        waiting = [(root, np.eye(4)) for root in self.json["scenes"][0]["nodes"]]
        for index, above in waiting:
            world[index] = above @ matrix_of(nodes[index])
            waiting += [(child, world[index]) for child in nodes[index].get("children", [])]
        return world

    def vertices(self, frame):
        world, found = self.pose(frame), []
        for index, node in enumerate(self.nodes):
            for part in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                given = {name: self.values(each) for name, each in part["attributes"].items()}
                matrices = world[index][None]
                if "skin" in node:
                    skin = self.json["skins"][node["skin"]]
                    binds = self.values(skin["inverseBindMatrices"]).reshape(-1, 4, 4)
                    joints = [world[joint] for joint in skin["joints"]] @ binds.transpose(0, 2, 1)
                    matrices = np.einsum("vi,vijk->vjk", given["WEIGHTS_0"],
                                         joints[given["JOINTS_0"]])
                found.append((matrices[:, :3, :3] @ given["POSITION"][..., None])[..., 0]
                             + matrices[:, :3, 3])
        return np.concatenate(found)
