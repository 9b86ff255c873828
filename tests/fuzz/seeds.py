"""Makes a folder for each target to be fuzzed in: `seeds.py FOLDER`.

Each gets `seeds/`, a `dictionary` of its reader's words, and the files that its seeds name.
"""

import base64
import io
import json
import re
import struct
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / folder) for folder in ("asset", "cli", "urdf")]

import characters  # noqa: E402
import dummies  # noqa: E402
import levels  # noqa: E402
import puppet  # noqa: E402
import robots  # noqa: E402

SOURCES = {"scene": ["io/scene/*.c", "scene/scene.c", "scene/group.c", "rig/style.c"],
           "rig_file": ["io/rig_file/*.c", "rig/style.c", "rig/shapes.c"],
           "gltf": ["io/gltf/*.[ch]"], "urdf": ["io/urdf/*.c"], "grid": ["io/ground/ascii.c"],
           "table": ["io/ground/table.c"], "wavefront": ["io/asset/wavefront.c"],
           "mesh": [f"io/asset/{name}.c" for name in ("collada*", "fbx", "ply", "stl")],
           "text_grid": ["io/ground/text_*.c", "io/ground/zmap.c", "io/words.h"],
           "snapshot": ["rig/builtin/builtin.c"]}
# Of tests/asset/draco_strip.cpp, with six vertices.
DRACO_STRIP = base64.b64decode(
    "RFJBQ08CAgEBAAAABgQBBAAAAl8H/wER/wEzAv8AAAAAAAEACQMAAAABAgIDAQEBAAAAQAAAAAAAAAAAAACAPwAA"
    "gD8AAAAAAAAAQAAAgD8AAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAQEBAQIJxTEdBweR"
    "AwuRAwWFwIRYgwAAAAD/AAAA")
GRID = ("ncols 4\nnrows 3\nxllcorner 10\nyllcorner -2.5\ncellsize 4\nNODATA_value -9999\n"
        "0 0.1 0.2 -9999\n0 1e-1 0.25 0.3\n0.1 0 0 0.2\n")
TETRAHEDRON = ("mtllib part.mtl\nusemtl red\nv 0 0 0\nv 0.1 0 0\nv 0 0.1 0\nv 0 0 0.1\nvt 0 0\n"
               "f 1/1 3/1 2/1\nf 1/1 2/1 4/1\nf 1/1 4/1 3/1\nf 2/1 3/1 4/1\n")


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


def level(half=4):
    """The JSON and the buffer of a small floor, which uses most of what glTF offers."""
    corners = [(x, 0, z) for x in (-half, half) for z in (-half, half)]
    buffer = b"".join(struct.pack("<3f4B2H4b", *corner, 200, 90, 9, 255, 0, 65535, 0, 127, 0, 0)
                      for corner in corners)
    buffer += struct.pack("<8B3f", 0, 1, 2, 2, 1, 3, 1, 0, 0, half / 4, 0)
    shown = {"POSITION": 0, "COLOR_0": 1, "TEXCOORD_0": 2, "NORMAL": 3}

    def stored(offset, component, kind, **more):
        return {"bufferView": 0, "byteOffset": offset, "componentType": component, "type": kind,
                "count": 4, **more}

    return {
        "asset": {"version": "2.0", "minVersion": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "children": [1], "rotation": [0, 0.6, 0, 0.8], "camera": 0},
                  {"mesh": 0, "weights": [0.5], "scale": [1, 2, -1], "translation": [0, 1, 0],
                   "extensions": {"KHR_lights_punctual": {"light": 0}}}],
        "meshes": [{"primitives": [
            {"attributes": shown, "indices": 4, "material": 0, "targets": [{"POSITION": 5}]},
            {"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [
            stored(0, 5126, "VEC3"), stored(12, 5121, "VEC4", normalized=True),
            stored(16, 5123, "VEC2", normalized=True), stored(20, 5120, "VEC3", normalized=True),
            {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 6},
            {"componentType": 5126, "type": "VEC3", "count": 4, "sparse": {
                "count": 1, "indices": {"bufferView": 1, "byteOffset": 6, "componentType": 5121},
                "values": {"bufferView": 1, "byteOffset": 8}}}],
        "bufferViews": [{"buffer": 0, "byteLength": 96, "byteStride": 24},
                        {"buffer": 0, "byteOffset": 96, "byteLength": 20}],
        "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.4, "emissiveFactor": [0, 0.1, 0],
                       "normalTexture": {"index": 0}, "pbrMetallicRoughness": {
                           "baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": data_uri(characters.picture())}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
        "buffers": [{"byteLength": len(buffer)}]}, buffer


def draco():
    packed = {"bufferView": 0, "attributes": {"POSITION": 0, "COLOR_0": 1}}
    return characters.glb({
        "asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 1},
                                    "extensions": {"KHR_draco_mesh_compression": packed}}]}],
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 6},
                      {"componentType": 5121, "type": "VEC3", "count": 6, "normalized": True}],
        "bufferViews": [{"buffer": 0, "byteLength": len(DRACO_STRIP)}],
        "buffers": [{"byteLength": len(DRACO_STRIP)}]}, DRACO_STRIP + bytes(-len(DRACO_STRIP) % 4))


def as_text(document, buffer):
    inline = {"byteLength": len(buffer), "uri": data_uri(buffer)}
    return json.dumps(document | {"buffers": [inline]})


def skinned():
    with tempfile.TemporaryDirectory() as folder:
        puppet.write_puppet(Path(folder, "puppet.gltf"))
        document = json.loads(Path(folder, "puppet.gltf").read_text())
    _, encoded = document["buffers"][0].pop("uri").split(",")
    return characters.glb(document, base64.b64decode(encoded))


def dressed_skeleton():
    """A body of rigid meshes, with the level's materials, morphs and lights for a bake to keep."""
    document, buffer = level(0.04)
    body = json.loads(dummies.person())
    for node in body["nodes"]:
        node["mesh"] = 0
    body["nodes"][4] |= {"camera": 0, "extensions": document["nodes"][1]["extensions"]}
    return characters.glb(document | body, buffer)


def gltf_seeds():
    return {"skeleton": dummies.person(), "puppet": skinned(), "rigid": dressed_skeleton(),
            "person": characters.glb(*characters.gltf()), "level": characters.glb(*level()),
            "level_as_text": as_text(*level()), "draco": draco()}


def urdf_seeds():
    painted = robots.Robot("0.3 0.2 0.1")
    for name, y in ("left", 0.1), ("right", -0.1):
        painted.hang(f"{name}_thigh", "trunk", f"0 {y} 0", "0 1 0", (-2, 1),
                     shape='<mesh filename="package://here/part.obj" scale="1 1 -2"/>')
        painted.hang(f"{name}_shin", f"{name}_thigh", "0 0 -0.3", "0 1 0", (0, 2.4),
                     shape='<capsule radius="0.02" length="0.3"/>', at="0 0 -0.15")
    painted.parts.append(
        '<!-- A floating base --><material name="red"><color rgba="1 0 0 1"/></material>'
        '<link name="world"/><joint name="free" type="floating"><parent link="world"/>'
        '<child link="trunk"/></joint>')
    text = painted.text().replace("</visual>", (
        '<material name="red"/></visual><collision><origin xyz="0 0 -0.3"/><geometry>'
        '<sphere radius="0.04"/></geometry></collision>'))
    text = text.replace('rpy="0 0 0"', 'quat_xyzw="0 0 0 1"')
    return {"dummy": dummies.dog(), "dog": robots.dog(), "biped": robots.biped(),
            "insect": robots.insect(),
            "painted": '<?xml version="1.0" encoding="windows-1252"?>\n' + text}


def rig_file_seeds():
    person = {"model": "person.gltf", "height": 1.6, "up": "+y", "forward": [0, 0, 1],
              "crouch": 0.1, "keep_pose": False, "style": {"preset": "sneak", "lean": 0.5},
              "legs": [{"hip": "thigh.L", "ankle": "foot.L", "toe": "toe.L", "knee": "forward"},
                       {"hip": "thigh.R", "knee": [0, 0, 1], "stance": [-0.05, 0, 0]}],
              "bones": [{"bone": "head", "role": "head", "limits": {"y": [-40, 40]}},
                        {"bone": 1, "role": "spine"}]}
    robot = {"model": "robot.urdf", "packages": ["."], "crouch": 0.2,
             "legs": [{"hip": f"{leg}_hip", "knee": "backward", "stance": [0, 0, 0.01]}
                      for leg in ("fl", "fr", "hl", "hr")],
             "bones": [{"bone": "fl_shin_joint", "limits": [-120, -10]}]}
    leg = {"joint": "hip", "role": "hip", "at": [0.1, -0.2, 0], "mirror": True, "children": [
        {"joint": "knee", "role": "knee", "at": [0, -0.4, 0], "limits": [0, 150], "children": [
            {"joint": "ankle", "role": "ankle", "at": [0, -0.4, 0], "shape": "box", "size": 0.1}]}]}
    body = {"joint": "trunk", "role": "pelvis", "marker": "top", "children": [leg]}
    return {"person": json.dumps(person), "robot": json.dumps(robot),
            "stick": json.dumps({"body": body, "height": 2}),
            "strider": (ROOT / "examples/strider.json").read_text()}


def scene_seeds():
    orders = [{"speed": 1, "turn": 5, "strafe": 0.1}, {"go": {"goal": [1, 2], "facing": 90}},
              {"teleport": {"at": [1, 0, 1], "heading": 9}}, {"look": {"target": [1, 2, 3]}},
              {"edit": {"joint": "head", "scale": [2, 2, 2], "rotation": [0, 9, 0]}},
              {"release": {"seconds": 1}}, {"style": {"preset": "limp", "stride": 0.8}}]
    shift = [[1, 0, 0, 2], [0, 1, 0, 0], [0, 0, 1, 0]]
    made = {
        "orders": {
            "terrain": {"file": "ground.asc", "cell": [3, 4], "window": [0, 0, 3, 3], "step": 1},
            "walkers": [{"rig": "person.gltf", "limits": {"step_up": 0.3, "slope": 30},
                         "commands": [{"t": i / 8} | order for i, order in enumerate(orders)]}]},
        "robot": {
            "terrain": {"file": "floor.glb", "scale": 2, "up": "y"}, "packages": ["."],
            "walkers": [{"rig": "robot.urdf", "at": [0, 9, 0], "gait": "crawl", "goal": [1, 1]}]},
        "groups": {
            "terrain": {"kind": "stairs", "rise": 0.1, "tread": 0.4, "count": 2}, "avoidance": True,
            "walkers": [{"rig": "hexapod", "group": {"layout": "matrices", "matrices": [shift]}},
                        {"rig": "human", "group": {"count": 3, "layout": "rings", "face": "in"}}]},
        "empty": {
            "terrain": {"kind": "ramp", "slope": 10}, "camera": {"at": [1, 2, 3]}, "walkers": []}}
    shipped = {path.stem: path.read_text().replace("levels/gatehouse.obj", "floor.glb")
               for path in ROOT.glob("scenes/*.json")}
    return shipped | {name: json.dumps(scene) for name, scene in made.items()}


def grid_seeds():
    return {"plain": GRID, "commas": GRID.replace(".", ",").replace("\n", "\r\n").upper(),
            "oblong": "\ufeffncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ndx 1\ndy 2\n1 nan 3\n4"}


def table_seeds():
    return {"bare": "0 2 0.5\n2 2 nan\n0 0 1e-1\n2 0 -1\n",
            "quoted": 'Survey,,\n"id",North,East,z\n"a,b",2,0,1\nc,2,2,\n,,\nd,0,0,"3"\ne,0,2,4.5',
            "commas": "# x;y;h\r\n0;0;0,5\r\n0;2;1\r\n2;0;2\r\n2;2;3\r\n"}


def wavefront_seeds():
    return {"plain": TETRAHEDRON,
            "typed": 'mtllib "a b.mtl"\r\n v .5 0,5 \\\n1 # top\nvn nan 1.#IND 0\nf 1//1 -1 1\n',
            "materials": "bump a.png\nnewmtl a\n\tKd .5 1 1\nd -halo 1\nmap_Kd -s 1 1 1 a.png\n"}


def mesh_seeds():
    rich = levels.collada(
        '<node id="a"><rotate>0 1 0 .5</rotate><instance_node url="#b"/></node>',
        '<node name="b"><scale>1 <!-- x -->1,5 1</scale><extra><technique profile="P">'
        '<p count="x">&lt;</p></technique></extra></node>')
    rich = rich.replace("triangles", "polylist").replace("<p>", "<vcount>3 3 3 3</vcount><p>")
    rich = rich.replace("<library_geometries>", '<asset><unit meter="0.01"/>'
                        "<up_axis> z_up </up_axis></asset><library_geometries>")
    more = ("comment TextureFile a b.png\nelement note 1\nproperty list int8 double a\n"
            "element material 1\nproperty float32 b\nproperty ushort c\nend_header\n")
    return {name: seed for name, seed in levels.samples().items() if name != "binary.fbx"} | {
        "typed.stl": "SOLID a b\r\nfacet normal 1.#IND nan 0\r\n" + " vertex .5 0,5 1e1\r\n" * 3
                     + "end facet\rcolor 1\rend solid",
        "typed.ply": levels.ply().replace("end_header\n", more) + "comment\n1 2\nnan 255.0\n",
        "typed.dae": '<?xml version="1.0" encoding="windows-1252"?>\n' + rich,
        "wide.dae": b"\xff\xfe" + levels.collada().encode("utf-16-le"),
        "typed.fbx": '; "\r\nA: "*1 {;" {\nB: *3 {\na:1, ; one\n-1.#IND,2e1 }\n}'}


def text_grid_seeds():
    heights = "0 0.1 -2e1\n3 4.5 6\n"
    surfer = f"DSAA\n3 2\n0 5\n0 2.5\n-20 6\n{heights}"
    gxf = "#TITLE\nA grid\n#POINTS\n3\n#ROWS\n2\n#PTSEPARATION\n2.5\n#DUMMY\n-1e32\n"
    return {"grass": "north: 2.5\nsouth:0\neast: 3\nwest: 0\nrows: 2\ncols: 3\nnull: *\n"
                     "type: int\nmultiplier: 2\n" + heights.replace("3", "*"),
            "surfer": surfer, "commas": surfer.replace(".", ",").replace("\n", ";\r\n"),
            "gxf": f"{gxf}#GRID\n{heights.replace(' ', ', ')}\x1a",
            "scaled": f"{gxf}#TRANSFORM\n2,1,m\n#SENSE -2\n#UNIT_LENGTH\nft,0.3\n#GRID\n{heights}",
            "packed": f"{gxf}#GTYPE\n1\n#GRID\n1,a\n;2b\n",
            "zmap": "! A grid\n@A, GRID, 2\n6, 1E+30, , 2, 1\n3, 2, 0, 2.5, 0, 5\n0, 0, 0\n@\n"
                    "  1.00 1E+30\n -2,50\n! More\n0     4.5  \n  .5e1\n"}


def picture(kind):
    file = io.BytesIO()
    Image.radial_gradient("L").resize((6, 6)).convert("RGB").save(file, kind)
    return file.getvalue()


def companions():
    floor, buffer = level()
    apart = floor | {"buffers": [{"byteLength": len(buffer), "uri": "floor.bin"}]}
    kinds = "png", "jpeg", "webp", "bmp", "gif", "tiff", "tga"
    return {"person.gltf": dummies.person(), "robot.urdf": dummies.dog(), "ground.asc": GRID,
            "floor.glb": characters.glb(floor, buffer), "floor.gltf": json.dumps(apart),
            "floor.bin": buffer, "suit.png": characters.picture(),
            "part.obj": TETRAHEDRON, "part.mtl": "newmtl red\nKd 1 0 0\nmap_Kd suit.png\n",
            **levels.samples(), **{f"a.{kind}": picture(kind) for kind in kinds}}


def dictionary(target, seeds, files):
    text = "".join(path.read_text() for pattern in SOURCES[target]
                   for path in sorted(ROOT.glob(f"src/{pattern}")))
    text += "".join(seed for seed in seeds.values() if isinstance(seed, str))
    words = set(re.findall(r'"([A-Za-z#+-][\w.+-]{0,39})"', text, re.ASCII)) | set(files)
    return "".join(f'"{word}"\n' for word in sorted(words) if not word.endswith(".h"))


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def main(folder):
    files = companions()
    made = {"scene": scene_seeds(), "rig_file": rig_file_seeds(), "gltf": gltf_seeds(),
            "urdf": urdf_seeds(), "grid": grid_seeds(), "table": table_seeds(),
            "wavefront": wavefront_seeds(), "mesh": mesh_seeds(), "text_grid": text_grid_seeds(),
            "snapshot": {}}
    for target, seeds in made.items():
        write_files(folder / target, files | {"dictionary": dictionary(target, seeds, files)}
                    | {f"seeds/{name}": seed for name, seed in seeds.items()})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
