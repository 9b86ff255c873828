"""Makes a skinned biped as exporters do: centimetres, Z up under a turned node, bones with axes of
their own, a skin of boxes, and a clip."""

import base64
import json

import numpy as np
from motion import matrices

# Name, parent, place in metres with Y up, and how far its box reaches from there, down and up.
TRUNK = [("Hips", None, (0, 1, 0), (-.14, -.08, -.09), (.14, .08, .09)),
         ("Spine", "Hips", (0, 1.12, 0), (-.13, 0, -.09), (.13, .18, .09)),
         ("Chest", "Spine", (0, 1.3, 0), (-.16, 0, -.1), (.16, .2, .1)),
         ("Neck", "Chest", (0, 1.52, 0), (-.04, 0, -.04), (.04, .08, .04)),
         ("Head", "Neck", (0, 1.6, 0), (-.09, 0, -.09), (.09, .2, .12))]
SIDE = [("Arm", "Chest", (.19, 1.46, 0), (0, -.04, -.04), (.28, .04, .04)),
        ("ForeArm", "Arm", (.47, 1.46, -.01), (0, -.03, -.03), (.25, .03, .03)),
        ("Hand", "ForeArm", (.72, 1.46, 0), (0, -.02, -.04), (.16, .02, .04)),
        ("Thigh", "Hips", (.1, .94, 0), (-.06, -.43, -.06), (.06, 0, .06)),
        ("Shin", "Thigh", (.1, .51, .02), (-.05, -.42, -.05), (.05, 0, .05)),
        ("Foot", "Shin", (.1, .09, 0), (-.05, -.09, -.06), (.05, 0, .13)),
        ("Toe", "Foot", (.1, .03, .13), (-.05, -.03, 0), (.05, .01, .07))]
BOX = [0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1,
       2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3]
Z_UP = np.array([-0.5 ** 0.5, 0, 0, 0.5 ** 0.5])


def bones():
    yield from TRUNK
    names = {bone[0] for bone in SIDE}
    for side, sign in (("Left", 1), ("Right", -1)):
        for name, parent, *points in SIDE:
            yield (side + name, side + parent if parent in names else parent,
                   *(np.multiply(point, (sign, 1, 1)) for point in points))


def matrix(translation, rotation, scale=1):
    return matrices(np.array([translation]), np.array([rotation]), np.full((1, 3), scale))[0]


class Document:
    def __init__(self):
        self.data, self.views, self.accessors = b"", [], []

    def add(self, values, kind, dtype="<f4"):
        values = np.asarray(values, dtype)
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": values.nbytes})
        self.data += values.tobytes()
        accessor = {"bufferView": len(self.accessors), "type": kind, "count": len(values),
                    "componentType": {"<f4": 5126, "<u2": 5123, "<u4": 5125}[dtype]}
        if kind in ("VEC3", "SCALAR"):
            rows = values.reshape(len(values), -1)
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        self.accessors.append(accessor)
        return len(self.accessors) - 1


def write_puppet(path, renamed=None):
    """`renamed` gives other names to some bones."""
    random = np.random.default_rng(4)
    nodes = [{"name": "Armature", "rotation": Z_UP.tolist(), "scale": [0.01] * 3}]
    worlds, index_of, corners = [matrix((0, 0, 0), Z_UP, 0.01)], {None: 0}, []
    for name, parent, place, low, high in bones():
        rotation = random.normal(size=4)
        rotation /= np.linalg.norm(rotation)
        above = worlds[index_of[parent]]
        translation = np.linalg.solve(above, [*place, 1])[:3]
        nodes[index_of[parent]].setdefault("children", []).append(len(nodes))
        index_of[name] = len(nodes)
        nodes.append({"name": (renamed or {}).get(name, name), "rotation": rotation.tolist(),
                      "translation": translation.tolist()})
        worlds.append(above @ matrix(translation, rotation))
        low, high = np.minimum(low, high) + place, np.maximum(low, high) + place
        corners += [(x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1])
                    for z in (low[2], high[2])]

    document, count = Document(), len(nodes) - 1
    primitive = {
        "attributes": {
            "POSITION": document.add(corners, "VEC3"),
            "JOINTS_0": document.add([(i // 8, 0, 0, 0) for i in range(8 * count)], "VEC4", "<u2"),
            "WEIGHTS_0": document.add([(1, 0, 0, 0)] * (8 * count), "VEC4")},
        "indices": document.add([8 * i + j for i in range(count) for j in BOX], "SCALAR", "<u4")}
    binds = np.array([np.linalg.inv(world).T for world in worlds[1:]])
    binds[:, :, 3] = (0, 0, 0, 1)
    nod = {"input": document.add([0, 1], "SCALAR"),
           "output": document.add([(0, 0, 0, 1), (0.6, 0, 0, 0.8)], "VEC4")}
    skin = {"joints": list(range(1, count + 1)), "inverseBindMatrices": document.add(binds, "MAT4")}
    uri = "data:application/octet-stream;base64," + base64.b64encode(document.data).decode()
    path.write_text(json.dumps({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, count + 1]}],
        "nodes": nodes + [{"name": "Body", "mesh": 0, "skin": 0}],
        "meshes": [{"primitives": [primitive]}], "skins": [skin],
        "animations": [{"name": "Nod", "samplers": [nod], "channels": [
            {"sampler": 0, "target": {"node": index_of["Head"], "path": "rotation"}}]}],
        "accessors": document.accessors, "bufferViews": document.views,
        "buffers": [{"byteLength": len(document.data), "uri": uri}]}))
