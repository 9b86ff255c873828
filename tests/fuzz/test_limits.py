"""Past a limit of docs/limits.md, the command says so, with little memory and little work.

Most of these files are tiny, and stand for something huge.
"""

import json
import resource
import struct
import subprocess
import zlib

import characters
import dummies
import levels
from harness import AMBLE, CommandTest

MEMORY = 2 * 1000 ** 3
RUNAWAY = 20  # seconds of a processor; none of these needs one
ZEROS = {"componentType": 5126, "type": "VEC3", "count": 36_000_000}  # which stores nothing


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (RUNAWAY, RUNAWAY))


def png(side):
    """Its header, and its first few pixels."""
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(bytes(100))) + chunk(b"IEND"))


def model(vertices=3000, primitives=1, uses=1, primitive=None, node=None, **more):
    """A GLB of one stored run of vertices, however often it is shown."""
    size = 12 * vertices
    return characters.glb({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0} | (node or {})] * uses,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}} | (primitive or {})]
                    * primitives}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": vertices}],
        "bufferViews": [{"buffer": 0, "byteLength": size}], "buffers": [{"byteLength": size}]}
        | more, bytes(size))


def doubling(depth):
    """A rig file whose templates each use the next one twice."""
    templates = {str(i): [{"use": str(i + 1)}] * 2 for i in range(depth)} | {str(depth): {}}
    return {"templates": templates, "body": {"joint": "a", "use": "0"}}


class Limits(CommandTest):
    def put(self, name, content):
        content = json.dumps(content) if isinstance(content, dict) else content
        (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def refused(self, line, mention):
        done = self.amble(line, status=1, preexec_fn=cap)
        self.assertRegex(done.stderr, r"\Aamble: [^\n]+\n\Z")
        self.assertIn(mention, done.stderr)

    def file_refused(self, name, content, mention, command="inspect"):
        self.put(name, content)
        self.refused(f"{command} {name}", mention)

    def scene_refused(self, mention, **fields):
        self.write_scene(**fields)
        self.refused("bake scene.json -o out.glb", mention)

    def test_file_size(self):
        for command, name, most in [
                ("check", "a.json", 32), ("check --rig", "b.json", 32), ("inspect", "a.urdf", 64),
                ("inspect", "a.fbx", 2047), ("check --terrain", "a.glb", 4096)]:
            with open(self.folder / name, "wb") as hollow:
                hollow.truncate((most << 20) + 1)
            self.refused(f"{command} {name}", f"at most {most} MB")
        buffers = [{"uri": "a.bin", "byteLength": 1 << 30}] * 5
        self.file_refused("a.glb", model(buffers=buffers), "buffers holds at most 4096 MB")

    def test_a_file_within_its_size_that_would_not_fit(self):
        self.file_refused("a.json", "[" + "{}," * 10_000_000 + "{}]", "more memory", "check")
        self.file_refused("a.glb", model(30000, accessors=[ZEROS]), "more memory")
        for name, megabytes in ("a.stl", 2000), ("a.obj", 1000):
            with open(self.folder / name, "wb") as hollow:
                hollow.truncate(megabytes << 20)
            self.refused(f"inspect {name}", "not enough memory")

    def test_nesting(self):
        deep = 100_000
        self.file_refused("a.json", "[" * deep, "nest 2048 deep", "check")
        self.file_refused("a.gltf", "[" * deep, "nest 2048 deep")
        self.file_refused("a.urdf", "<robot>" * deep, "nested 100 deep")
        self.file_refused("a.dae", levels.collada("<node>" * deep + "</node>" * deep), "1000 deep")
        self.file_refused("a.fbx", levels.fbx() + "A: {\n" * deep + "}\n" * deep, "1000 deep")
        nested = '{"body": ' + '{"children": [' * 501 + "]}" * 501 + "}"
        self.file_refused("a.json", nested, "500 deep")

    def test_joints_and_nodes(self):
        joints = [{"joint": str(i)} for i in range(1024)]
        self.file_refused("a.json", {"body": {"joint": "a", "children": joints}}, "1024 joints")
        markers = [{"marker": str(i)} for i in range(4097)]
        self.file_refused("a.json", {"body": {"joint": "a", "children": markers}}, "4096 markers")
        self.put("person.gltf", dummies.person())
        self.file_refused("a.json", {"model": "person.gltf", "bones": [{}] * 4097}, "4096 bones")
        links = "".join(f'<link name="{i}"/>' for i in range(1025))
        self.file_refused("a.urdf", f"<robot>{links}</robot>", "up to 1024")
        self.file_refused("a.glb", model(nodes=[{}] * 65536), "up to 65535", "check --rig")
        self.file_refused("a.glb", model(nodes=[{}] * 1_000_001), "1000000 nodes", "check --rig")

    def test_what_templates_entities_and_instances_multiply(self):
        self.file_refused("a.json", doubling(60), "100000 nodes")
        self.file_refused("a.json", doubling(15) | {"body": {"prefix": "a" * 10 ** 6, "use": "0"}},
                          "1000 bytes")
        entities = "".join(f'<!ENTITY e{i} "{f"&e{i + 1};" * 10}">' for i in range(12))
        self.file_refused("a.urdf", f'<!DOCTYPE robot [{entities}<!ENTITY e12 "a">]>'
                          '<robot name="&e0;"/>', "amplification")
        self.file_refused("a.urdf", f'<!DOCTYPE robot [<!ATTLIST a b CDATA "{"c" * 10 ** 5}">]>'
                          f'<robot>{"<a/>" * 10 ** 5}</robot>', "64 MB of text")
        self.file_refused("a.dae", f'<!DOCTYPE COLLADA [<!ATTLIST a b CDATA "{"c" * 10 ** 5}">]>'
                          f'<COLLADA>{"<a/>" * 10 ** 5}</COLLADA>', "far more text")
        use = '<instance_node url="#n{}"/>'.format
        library = "".join(f'<node id="n{i}">{use(i + 1) * 2}</node>' for i in range(60))
        self.file_refused("a.dae", levels.collada(f"<node>{use(0)}</node>", library),
                          "1000000 nodes")
        for name, url in ("n", "#n"), ("n ", " #n"), ("a&#9;b", "#a b"):
            node = f'<node id="{name}"><instance_node url="{url}"/></node>'
            self.file_refused("a.dae", levels.collada(node), "contain itself")
        self.file_refused("a.dae", f'<!DOCTYPE COLLADA [<!ENTITY e "{"1 " * 125}">]>'
                          f'<COLLADA><p>{"&e;" * 10 ** 6}</p></COLLADA>', "far more text")

    def test_vertices_and_triangles(self):
        self.file_refused("a.glb", model(uses=20000), "50000000 vertices")
        self.file_refused("a.glb", model(primitives=20000), "50000000 vertices")
        strip = {"attributes": {"POSITION": 0, "NORMAL": 0}, "mode": 5, "indices": 1}
        accessors = [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
                     {"bufferView": 0, "componentType": 5121, "type": "SCALAR", "count": 36000}]
        self.file_refused("a.glb", model(uses=2000, primitive=strip, accessors=accessors),
                          "50000000 triangles")
        self.file_refused("a.glb", model(3, 1001, 1000), "1000000 uses of meshes")
        self.file_refused("a.glb", model(3, uses=1000, node={"skin": 0},
                                         skins=[{"joints": [0] * 60000}]), "bones in skins")
        self.file_refused("a.obj", "v 0 0 0\nf" + " 1" * 8193 + "\n", "8192 corners")
        self.file_refused("a.ply", levels.ply_header("ascii", 50_000_000), "cut short")
        self.file_refused("a.ply", levels.ply_header("ascii", 50_000_001), "50000000 vertices")
        self.file_refused("a.dae", levels.collada().replace('s count="4"', 's count="17000000"'),
                          "50000000 vertices")
        with open(self.folder / "a.stl", "wb") as hollow:
            hollow.write(struct.pack("<80xI", 17_000_000))
            hollow.truncate(84 + 50 * 17_000_000)
        self.refused("inspect a.stl", "50000000 vertices")

    def test_an_fbx_array_is_gone_through_once(self):
        self.file_refused("a.fbx", "A: *2 {" + "a:" * 10 ** 6 + "}", "2 numbers has 0")

    def test_accessors_and_morph_targets(self):
        self.file_refused("a.glb", model(accessors=[ZEROS]), "a file of its size")
        morphed = model(30000, 100, primitive={"targets": [{"POSITION": 0}] * 400},
                        node={"weights": [1] * 400})
        self.file_refused("a.glb", morphed, "morph targets")

    def test_cells(self):
        header = "ncols {0}\nnrows {0}\ncellsize 1\n1 2 3\n".format
        self.file_refused("a.asc", header(16385), "at most 268435456")
        self.file_refused("a.asc", header(16384), "cut short")
        for start in ("DSAA {0} {0} 0 1 0 1 0 1\n", "#POINTS\n{0}\n#ROWS\n{0}\n#GRID\n",
                      "north: 1\nsouth: 0\neast: 1\nwest: 0\nrows: {0}\ncols: {0}\n",
                      "@A, GRID, 4\n9, 0, , 2, 1\n{0}, {0}, 0, 1, 0, 1\n0, 0, 0\n@\n"):
            self.file_refused("a.grd", start.format(16385), "at most 268435456")
            self.file_refused("a.grd", start.format(16385), "cut short", "inspect --step 2")
        self.file_refused("a.png", png(16385), "at most 268435456")
        self.scene_refused("to 8193", terrain={"samples": 8194})

    def test_walkers(self):
        crowd = {"rig": "human", "group": {"count": 600_000}}
        self.scene_refused("at most 1000000 walkers", walkers=[crowd] * 2)
        self.refused("bench --walkers 1000001", "1000000")

    def test_frames(self):
        self.scene_refused("to 86400 s", duration=86401)
        self.refused("bake --duration 86400 --fps 1000 -o out.csv", "at most 4000000 frames")
        self.scene_refused("100000 bones", walkers=[{"rig": "human", "group": {"count": 6000}}])

    def test_a_bake_is_refused_before_its_walkers_are_placed(self):
        """None of them could be placed, so any other order would give another message."""
        human, mech = (len(self.report(f"inspect {rig}")["joints"]) for rig in ("human", "mech"))
        crowd = {"rig": "human", "at": [500, 0], "group": {"count": 999_999}}
        mixed = crowd | {"group": crowd["group"] | {"mix": [{"rig": "mech", "share": 1}]}}
        self.put("tall.json", {"body": {"joint": "a", "children": [
            {"joint": str(i)} for i in range(99)]}})
        tall = {"rig": "tall.json"}
        self.write_grid("ground.asc", [[0, 0]] * 2)
        for walkers, flags, mention in [
                ([crowd], "-o a.glb", f"121 frames of {999_999 * human} bones"),
                ([mixed], "-o a.csv", f"121 frames of {human + 999_998 * mech} bones"),
                ([crowd], "--rig mech -o a.glb", f"of {999_999 * mech} bones"),
                ([crowd, tall], "--walker 999999 --duration 3000 --fps 1000 -o a.glb",
                 "3000001 frames of 100 bones"),
                ([crowd], "-o a.bvh", "pick one with --walker"),
                ([crowd], "--loop -o a.glb", "pick one with --walker"),
                ([crowd], "--walker 5 -o a.glb", "no ground"),
                ([crowd], "--walker 5 --loop --duration 86400 --fps 1000 -o a.glb", "no ground")]:
            self.write_scene(terrain="ground.asc", walkers=walkers)
            self.refused(f"bake scene.json {flags}", mention)

    def test_picture_size(self):
        self.refused("render --size 8193x8 -o out.png", "8192")

    def test_a_texture_is_left_out(self):
        """The body walks on without it."""
        for side, mention in (16385, "16384 pixels across"), (16384, "more memory"):
            self.put("a.png", png(side))
            self.put("a.gltf", json.loads(dummies.person())
                     | {"images": [{"uri": "a.png"}], "textures": [{"source": 0}]})
            done = subprocess.run([AMBLE, "inspect", "a.gltf"], cwd=self.folder, text=True,
                                  capture_output=True, preexec_fn=cap, check=True)
            self.assertIn(mention, done.stderr)
