"""One tetrahedron in each format that Assimp reads, in as few bytes as each allows."""

import struct

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
FACES = [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)]


def spaced(rows, between=" "):
    return between.join(str(number) for row in rows for number in row)


def stl():
    loops = ("".join(f"vertex {spaced([CORNERS[i]])}\n" for i in face) for face in FACES)
    return "solid a\n" + "".join(f"facet normal 0 0 0\nouter loop\n{loop}endloop\nendfacet\n"
                                 for loop in loops) + "endsolid"


def binary_stl():
    return b"solid".ljust(80) + struct.pack("<I", len(FACES)) + b"".join(
        struct.pack("<12x9f2x", *(x for i in face for x in CORNERS[i])) for face in FACES)


def ply_header(form, vertices=len(CORNERS)):
    return (f"ply\nformat {form} 1.0\nelement vertex {vertices}\n"
            + "".join(f"property float {axis}\n" for axis in "xyz")
            + f"element face {len(FACES)}\nproperty list uchar int vertex_indices\nend_header\n")


def ply():
    return ply_header("ascii") + "".join(
        spaced([row]) + "\n" for row in CORNERS + [(3, *face) for face in FACES])


def binary_ply():
    return (ply_header("binary_big_endian").encode()
            + b"".join(struct.pack(">3f", *corner) for corner in CORNERS)
            + b"".join(struct.pack(">B3i", 3, *face) for face in FACES))


def collada(nodes='<node><instance_geometry url="#g"/></node>', library=""):
    return (
        '<COLLADA version="1.4.1"><library_geometries><geometry id="g"><mesh><source id="s">'
        f'<float_array id="a" count="12">{spaced(CORNERS)}</float_array><technique_common>'
        '<accessor source="#a" count="4" stride="3"><param name="X"/><param name="Y"/>'
        '<param name="Z"/></accessor></technique_common></source><vertices id="v">'
        '<input semantic="POSITION" source="#s"/></vertices><triangles count="4">'
        f'<input semantic="VERTEX" source="#v" offset="0"/><p>{spaced(FACES)}</p></triangles>'
        f'</mesh></geometry></library_geometries><library_nodes>{library}</library_nodes>'
        f'<library_visual_scenes><visual_scene id="w">{nodes}</visual_scene>'
        '</library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>')


# Each record is a name, its values, and the records inside it.
FBX = [("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
       ("Objects", [], [
           ("Model", [1, ("Model", "a"), "Mesh"], [("Version", [232], [])]),
           ("Geometry", [2, ("Geometry", "a"), "Mesh"], [
               ("Vertices", [[float(x) for corner in CORNERS for x in corner]], []),
               ("PolygonVertexIndex", [[i for a, b, c in FACES for i in (a, b, ~c)]], [])])]),
       ("Connections", [], [("C", ["OO", 1, 0], []), ("C", ["OO", 2, 1], [])])]


def fbx_records(records):
    def written(value):
        if isinstance(value, list):
            return f"*{len(value)} {{\na: {spaced([value], ',')}\n}}"
        value = "::".join(value) if isinstance(value, tuple) else value
        return f'"{value}"' if isinstance(value, str) else str(value)

    return "".join(f"{name}: {', '.join(map(written, values))}"
                   + (f" {{\n{fbx_records(inner)}}}\n" if inner else "\n")
                   for name, values, inner in records)


def fbx():
    return "; FBX 7.4.0 project file\n" + fbx_records(FBX)


def binary_fbx(records=FBX):
    file = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400))

    def packed(name, value):
        if isinstance(value, list):
            kind = "d" if isinstance(value[0], float) else "i"
            data = struct.pack(f"<{len(value)}{kind}", *value)
            return kind.encode() + struct.pack("<3I", len(value), 0, len(data)) + data
        if isinstance(value, int):
            return struct.pack("<ci", b"I", value) if "Version" in name else struct.pack(
                "<cq", b"L", value)
        text = ("\0\1".join(reversed(value)) if isinstance(value, tuple) else value).encode()
        return b"S" + struct.pack("<I", len(text)) + text

    def write(level):
        for name, values, inner in level:
            start, data = len(file), b"".join(packed(name, value) for value in values)
            file.extend(struct.pack("<3IB", 0, len(values), len(data), len(name)))
            file.extend(name.encode() + data)
            if inner:
                write(inner)
            struct.pack_into("<I", file, start, len(file))
        file.extend(bytes(13))

    write(records)
    return bytes(file)


def samples():
    return {"text.stl": stl(), "binary.stl": binary_stl(), "text.ply": ply(),
            "binary.ply": binary_ply(), "text.dae": collada(), "text.fbx": fbx(),
            "binary.fbx": binary_fbx()}
