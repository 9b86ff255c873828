"""One skinned person in a T-pose, named as Mixamo names them, written as FBX or as glTF."""

import base64
import io
import itertools
import json
import struct

import numpy as np
from PIL import Image

PREFIX = "mixamorig:"
HEEL = 5
BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
BOX_TRIANGLES = [(a, b, c, a, c, d) for a, b, c, d in BOX_FACES]


def bones():
    """Each bone's name, parent, place, and the half-width of its flesh, in centimetres."""
    found = [("Hips", None, (0, 100, 0), 12), ("Spine", "Hips", (0, 110, 0), 12),
             ("Spine1", "Spine", (0, 122, 0), 12), ("Spine2", "Spine1", (0, 134, 0), 13),
             ("Neck", "Spine2", (0, 150, 0), 4), ("Head", "Neck", (0, 162, 1), 9),
             ("HeadTop_End", "Head", (0, 171, 3), 0)]
    for side, x in ("Left", 1), ("Right", -1):
        chains = [("Spine2", [("Shoulder", 6, 144, 0, 4), ("Arm", 19, 143, 0, 4),
                              ("ForeArm", 46, 143, 0, 3), ("Hand", 73, 143, 0, 2)]),
                  ("Hips", [("UpLeg", 9, 94, 0, 6), ("Leg", 9, 52, 0, 5), ("Foot", 9, 9, -2, 4),
                            ("ToeBase", 9, 2, 10, 2), ("Toe_End", 9, 2, 17, 0)])]
        for number, finger in enumerate(["Thumb", "Index", "Middle", "Ring", "Pinky"]):
            chains.append((side + "Hand", [(f"Hand{finger}{link}", 78 + 3 * link, 143,
                                            4 - 2 * number, 0.7 * (link < 4))
                                           for link in (1, 2, 3, 4)]))
        for parent, chain in chains:
            for name, across, up, forward, flesh in chain:
                found.append((side + name, parent, (x * across, up, forward), flesh))
                parent = side + name
    return found


class Person:
    """A box from each bone to its first child. Its far end is shared with that child."""

    def __init__(self):
        names, parents, places, flesh = zip(*bones())
        self.names = [PREFIX + name for name in names]
        self.parents = [names.index(parent) if parent else None for parent in parents]
        self.places = np.array(places, float)
        vertices, self.influences = [], []
        for bone in np.flatnonzero(flesh):
            child = self.parents.index(bone)
            ends = self.places[[bone, child]]
            low, high = ends.min(axis=0) - flesh[bone], ends.max(axis=0) + flesh[bone]
            low[1] = max(low[1], 0)
            along = np.abs(ends[1] - ends[0]).argmax()
            low[along], high[along] = min(ends[:, along]), max(ends[:, along])
            if names[bone].endswith("Foot"):
                low[2] -= HEEL
            for corner in itertools.product(*zip(low, high)):
                is_far = np.abs(ends[:, along] - corner[along]).argmin() == 1
                is_shared = is_far and flesh[child] > 0 and corner[1] > 20
                vertices.append(corner)
                self.influences.append({bone: 0.75, child: 0.25} if is_shared else {bone: 1})
        self.vertices = np.array(vertices)
        starts = np.arange(0, len(vertices), 8)
        self.triangles = (starts[:, None] + np.ravel(BOX_TRIANGLES)).reshape(-1, 3)

    def offset(self, bone):
        parent = self.parents[bone]
        return self.places[bone] - (0 if parent is None else self.places[parent])


def picture():
    file = io.BytesIO()
    Image.new("RGB", (4, 4), "teal").save(file, "PNG")
    return file.getvalue()


def shifted(offset):
    """A translation's matrix, column by column."""
    return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *offset, 1]


def fbx(z_up=False, embedded=True):
    """As text. The legs have a rotation of their own before their keyed one, as Mixamo's do."""
    person = Person()
    objects, links = [], []

    def turned(points):
        points = np.asarray(points, float)
        return points[..., [0, 2, 1]] * [1, -1, 1] if z_up else points

    def array(name, values):
        values = np.ravel(values)
        return f"{name}: *{len(values)} {{\na: {','.join(map(str, values))}\n}}\n"

    def properties(**vectors):
        return "Properties70: {\n" + "".join(
            f'P: "{name.replace("_", " ")}", "Vector3D", "", "",{",".join(map(str, vector))}\n'
            for name, vector in vectors.items()) + "}\n"

    def add(kind, name, subkind, body, parent, slot=None):
        number = 1000 + len(objects)
        objects.append(f'{kind}: {number}, "{kind}::{name}", "{subkind}" {{\n{body}}}\n')
        if parent is not None:
            links.append(f'C: "OP",{number},{parent}, "{slot}"\n' if slot
                         else f'C: "OO",{number},{parent}\n')
        return number

    corners = person.triangles * [1, 1, -1] - [0, 0, 1]
    body = add("Model", "Body", "Mesh", "Version: 232\n", 0)
    geometry = add("Geometry", "Body", "Mesh", array("Vertices", turned(person.vertices))
                   + array("PolygonVertexIndex", corners)
                   + 'LayerElementUV: 0 {\nMappingInformationType: "ByPolygonVertex"\n'
                   + 'ReferenceInformationType: "Direct"\n' + array("UV", [0.5] * 2 * corners.size)
                   + '}\nLayerElementMaterial: 0 {\nMappingInformationType: "AllSame"\n'
                   + 'ReferenceInformationType: "IndexToDirect"\n' + array("Materials", [0])
                   + "}\nLayer: 0 {\n"
                   + "".join(f'LayerElement: {{\nType: "LayerElement{kind}"\nTypedIndex: 0\n}}\n'
                             for kind in ("UV", "Material")) + "}\n", body)
    file = 'FileName: "C:\\art\\suit.png"\nRelativeFilename: "..\\art\\suit.png"\n'
    material = add("Material", "Suit", "", 'ShadingModel: "phong"\n', body)
    texture = add("Texture", "Suit", "", file, material, "DiffuseColor")
    if embedded:
        content = base64.b64encode(picture()).decode()
        add("Video", "Suit", "Clip", f'{file}Content: ,\n"{content}"\n', texture)
    shapes = add("Deformer", "Shapes", "BlendShape", "", geometry)
    channel = add("Deformer", "Belly", "BlendShapeChannel", array("FullWeights", [100]), shapes)
    add("Geometry", "Belly", "Shape", array("Indexes", [1]) + array("Vertices", turned([0, 0, 5]))
        + array("Normals", [0, 0, 0]), channel)

    skin = add("Deformer", "Skin", "Skin", "", geometry)
    models, frames = [], []
    for bone, (name, parent) in enumerate(zip(person.names, person.parents)):
        is_flipped = name.endswith("UpLeg")
        above = np.ones(3) if parent is None else frames[parent]
        frames.append(above * ([-1, -1, 1] if is_flipped else 1))
        models.append(add("Model", name, "LimbNode", "Version: 232\n" + properties(
            Lcl_Translation=turned(person.offset(bone)) * above,
            PreRotation=[0, 0, 180 * is_flipped]), 0 if parent is None else models[parent]))
        moved = [index for index, weights in enumerate(person.influences) if bone in weights]
        if moved:
            bind = np.diag([*frames[bone], 1.0])
            bind[3, :3] = turned(person.places[bone])
            cluster = add("Deformer", name, "Cluster", array("Indexes", moved)
                          + array("Weights", [person.influences[index][bone] for index in moved])
                          + array("Transform", np.linalg.inv(bind))
                          + array("TransformLink", bind), skin)
            links.append(f'C: "OO",{models[bone]},{cluster}\n')

    stack = add("AnimationStack", "Hop", "", "", None)
    layer = add("AnimationLayer", "Base", "", "", stack)
    moves = add("AnimationCurveNode", "T", "", "", layer)
    links.append(f'C: "OP",{moves},{models[0]}, "Lcl Translation"\n')
    add("AnimationCurve", "", "", array("KeyTime", [0, 46186158000])
        + array("KeyValueFloat", [0, 30]), moves, "d|X")
    return ("; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            'GlobalSettings: {\nProperties70: {\n'
            f'P: "UpAxis", "int", "Integer", "",{2 if z_up else 1}\n'
            'P: "UnitScaleFactor", "double", "Number", "",1\n}\n}\n'
            f'Objects: {{\n{"".join(objects)}}}\nConnections: {{\n{"".join(links)}}}\n')


def gltf(texture="suit.png"):
    """Its JSON and its buffer. It has two skins, a sparse morph target, a matrix above the
    skeleton, a clip, and weights that do not quite sum to 1."""
    person = Person()
    buffer, views, accessors = bytearray(), [], []

    def view(values):
        views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": values.nbytes})
        buffer.extend(values.tobytes() + bytes(-values.nbytes % 4))
        return len(views) - 1

    def accessor(values, kind, stored="<f4", **more):
        values = np.asarray(values, stored)
        accessors.append({"bufferView": view(values), "type": kind, "count": len(values),
                          "componentType": {"<f4": 5126, "<u2": 5123, "u1": 5121}[stored], **more})
        return len(accessors) - 1

    def padded(items):
        return [*items, 0, 0, 0][:4]

    count = len(person.vertices)
    attributes = {
        "POSITION": accessor(person.vertices, "VEC3"),
        "TEXCOORD_0": accessor(np.full((count, 2), 32768), "VEC2", "<u2", normalized=True),
        "JOINTS_0": accessor([padded(each) for each in person.influences], "VEC4", "u1"),
        "WEIGHTS_0": accessor([np.multiply(padded(each.values()), 0.99)
                               for each in person.influences], "VEC4")}
    accessors.append({"type": "VEC3", "count": count, "componentType": 5126, "sparse": {
        "count": 1, "indices": {"bufferView": view(np.array([1], "u1")), "componentType": 5121},
        "values": {"bufferView": view(np.array([0, 0, 5], "<f4"))}}})
    targets = [{"POSITION": len(accessors) - 1}]
    meshes = [{"name": name, "weights": [0.5], "extras": {"targetNames": ["Belly"]},
               "primitives": [{"attributes": attributes, "targets": targets, "material": 0,
                               "indices": accessor(half.ravel(), "SCALAR", "<u2")}]}
              for name, half in zip(["Top", "Rest"], np.split(person.triangles, [72]))]
    joints = list(range(len(person.names)))
    binds = accessor([shifted(-place) for place in person.places], "MAT4")
    nodes = [{"name": name, "translation": list(person.offset(bone))}
             for bone, name in enumerate(person.names)]
    for bone, parent in list(enumerate(person.parents))[1:]:
        nodes[parent].setdefault("children", []).append(bone)
    nodes += [{"name": "Armature", "children": [0], "extras": {"team": "red"},
               "matrix": np.diag([0.01, 0.01, 0.01, 1]).ravel().tolist()},
              {"name": "Top", "mesh": 0, "skin": 0}, {"name": "Rest", "mesh": 1, "skin": 1}]
    hop = {"input": accessor([0, 1], "SCALAR"),
           "output": accessor([[0, 100, 0], [30, 100, 0]], "VEC3")}
    return {
        "asset": {"version": "2.0", "copyright": "CC0"}, "nodes": nodes, "meshes": meshes,
        "scenes": [{"nodes": list(range(len(joints), len(nodes)))}],
        "skins": [{"name": name, "joints": joints, "inverseBindMatrices": binds} for name in "ab"],
        "materials": [{"name": "Suit", "pbrMetallicRoughness": {"baseColorTexture": {
            "index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2]}}}},
            "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 0}}}}],
        "extensionsUsed": ["KHR_materials_sheen", "KHR_texture_transform"],
        "textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}],
        "images": [{"uri": texture}], "accessors": accessors, "bufferViews": views,
        "animations": [{"name": "Hop", "samplers": [hop], "channels": [
            {"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
        "buffers": [{"byteLength": len(buffer)}]}, bytes(buffer)


def glb(document, buffer):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    return (struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(buffer))
            + struct.pack("<I4s", len(text), b"JSON") + text
            + struct.pack("<I4s", len(buffer), b"BIN\0") + buffer)
