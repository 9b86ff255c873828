"""STL, PLY, COLLADA and FBX as text: a habit changes nothing, and a slip is told by its line."""

import struct

from comma_locale import comma_locale
from embedding import start_embedder
from harness import Bake, CommandTest

STL = """solid slope
facet normal 0 1 0
outer loop
vertex -2.5 0.5 -2
vertex -3 1.25 2
vertex 2.5 2.25 2
endloop
endfacet
endsolid slope
"""
PLY_HEADER = """ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
"""
PLY = PLY_HEADER + "-2.5 0.5 -2\n-3 1.25 2\n2.5 2.25 2\n3 0 1 2\n"
COLLADA = """<?xml version="1.0" encoding="utf-8"?>
<COLLADA version="1.4.1">
<asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh><source id="s">
<float_array id="a" count="9">-5 4 0
-6 -4 1.5
5 -4 3.5</float_array>
<technique_common><accessor source="#a" count="3" stride="3">
<param name="X"/><param name="Y"/><param name="Z"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
<polylist count="1" material="m"><input semantic="VERTEX" source="#v" offset="0"/>
<vcount>3</vcount><p>0 1 2</p></polylist></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node name="slope">
<translate>0 0 1</translate><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry>
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene>
</COLLADA>
"""
FBX = """; FBX 7.4.0 project file, with a " in a comment
FBXHeaderExtension: {
FBXVersion: 7400
}
Objects: {
Model: 1, "Model::a *2 { ;", "Mesh" {
Version: 232
}
Geometry: 2, "Geometry::a", "Mesh" {
Vertices: *9 {
a: -250,50,-200,-300,125,200,
250,225.0,200
}
PolygonVertexIndex: *3 {
a: 0,1,-3
}
}
}
Connections: {
C: "OO",1,0
C: "OO",2,1
}
"""
SAMPLES = {"a.stl": STL, "a.ply": PLY, "a.dae": COLLADA, "a.fbx": FBX}
LINE_ENDS = "\n", "\r\n", "\r"


def changed(text, right, wrong):
    assert right in text, right
    return text.replace(right, wrong)


class MeshesInText(CommandTest):
    def assert_is_the_slope(self, name, content):
        (self.folder / name).write_bytes(content)
        report = self.report(f"inspect {name}")
        self.assertEqual(report["triangles"], 1)
        self.assertEqual([round(x, 4) for x in report["low"] + report["high"]],
                         [-3, 0.5, -2, 2.5, 2.25, 2])

    def assert_habits(self, name, *habits):
        for right, habit in habits:
            with self.subTest(habit):
                self.assert_is_the_slope(name, changed(SAMPLES[name], right, habit).encode())

    def assert_slips(self, name, *slips):
        do = start_embedder(self)
        for right, wrong, message in slips:
            for end in LINE_ENDS:
                with self.subTest(wrong, end=end):
                    text = changed(SAMPLES[name], right, wrong).replace("\n", end)
                    (self.folder / name).write_bytes(text.encode())
                    self.assertIn(message, do("ground", name))

    def test_line_ends_and_blank_lines(self):
        for name in SAMPLES:
            self.assert_habits(name, ("\n", "\r"), ("\n", " \t\r\n\r\n  "))

    def test_habits_in_stl(self):
        self.assert_habits("a.stl", (STL, STL.upper()), ("0 1 0", "-1.#IND nan 0"), ("0.5", ",5"),
                           (" normal 0 1 0", ""), ("\nouter", " outer"), ("\nend", "\nend "),
                           ("slope", "pente à vertex 1"), ("outer", "# vertex 9 9 9\nouter"),
                           ("-3", "-3" + "0" * 25 + "e-25"))

    def test_slips_in_stl(self):
        self.assert_slips(
            "a.stl", ("1.25", "n/a", 'line 5: "n/a" is not a number'),
            ("1.25", "nan", 'line 5: "nan" is not a number'),
            ("2.25 2", "2.25 2.0.1", 'line 6: "2.0.1" is not a number'),
            ("1.25 ", "", "line 5: a vertex needs x, y and z"),
            ("1.25", "1 25", 'line 5: "2" is a number too many'),
            ("vertex -3", "vertx -3", "line 2: a facet needs 3 vertices, and this has 2"),
            ("endloop", "vertex 1 1 1", "line 2: a facet needs 3 vertices, and this has 4"),
            ("facet normal", "facte normal", 'line 4: "vertex" is outside any "facet"'),
            ("endsolid slope", "endsolid\nfacet", 'line 10: "facet" is outside any "solid"'),
            ("endsolid slope", "", "line 8: it is cut short"))

    def test_habits_in_ply(self):
        self.assert_habits("a.ply", ("property float y", "comment up\nproperty float y"),
                           ("ply\n", "ply\ncomment by hand\n"), ("3 0 1 2", "3.0 0e0 1.0 2"),
                           (PLY_HEADER, changed(PLY_HEADER, "element vertex", "element camera 1\n"
                                                "property float zoom\nelement vertex") + "7\n"))

    def test_slips_in_ply(self):
        self.assert_slips(
            "a.ply", ("1.25", "n/a", 'line 11: "n/a" is not a number'),
            ("1.25 ", "", 'line 11: it ends too soon, with a value of "z" missing'),
            ("1.25", "1 25", "line 11: it has more values than the header gives each vertex"),
            ("0 1 2", "0 1.5 2", 'line 13: "1.5" is not a whole number'),
            ("3 0 1 2", "-3 0 1 2", 'line 13: "-3" is below 0'),
            ("0 1 2", "1 2 3", "line 13: a face uses vertex 3, and there are only 3"),
            ("face 1", "face 2", "line 13: it is cut short, at face 2 of 2"),
            ("0 1 2", "0 1 2\n3 2 1 0", "line 14: there are more lines than the header counts"),
            ("float y", "real y", 'line 5: "real" is a type that PLY lacks'),
            ("vertex 3", "vertex three", 'line 3: "three" is not a count'),
            ("property float y", "proprety float y", 'line 5: "proprety" is not element, property'),
            ("float z", "float h", 'line 3: "vertex" needs the properties x, y and z'),
            ("face 1", "vertex 1", 'line 7: "vertex" is declared twice'),
            ("face 1", "tristrips 1", 'line 7: "tristrips" are not read'),
            ("0 1 2", "0 1 4294967295", 'line 13: "4294967295" is too large'),
            ("ascii", "text", 'line 2: "text" is not ascii'))

    def test_a_binary_ply_whose_first_byte_is_a_line_feed(self):
        header = changed(PLY_HEADER, "ascii", "binary_little_endian")
        header = changed(header, "element face", "element tag 2\nproperty uchar a\nelement face")
        body = struct.pack("<9f2xB3i", -2.5, 0.5, -2, -3, 1.25, 2, 2.5, 2.25, 2, 3, 0, 1, 2)
        for end in LINE_ENDS:
            self.assert_is_the_slope("a.ply", header.replace("\n", end).encode() + b"\n" + body[1:])

    def test_habits_in_collada(self):
        self.assert_habits("a.dae", (".5", ",5"), ("Z_UP", "\n  z_up\n"), ("<p>", "<p>\n"),
                           ("0 1 2", "-1 +1 2"),
                           ("-6", "<!-- the second -->-6"), ("slope", "a &amp; &quot;b&quot;"),
                           ("</node>", '<extra><technique profile="a"><p count="some">Notes</p>'
                                       "</technique></extra></node>"))
        for encoding in "UTF-16", "windows-1252":
            text = COLLADA.replace("utf-8", encoding).replace("slope", "Hügel")
            self.assert_is_the_slope("a.dae", text.encode(encoding))

    def test_slips_in_collada(self):
        self.assert_slips(
            "a.dae", ("1.5", "n/a", 'line 6: "n/a" is not a number'),
            (" 1.5", "", "line 5: <float_array> should have 9 numbers, and has 8"),
            ("1.5", "1 5", "line 5: <float_array> should have 9 numbers, and has 10"),
            ("0 1 2", "0 1.0 2", 'line 12: "1.0" is not a whole number'),
            ("0 1 2", "0 1 4294967298", 'line 12: "4294967298" is too large'),
            ("0 1 2", "0 1 -2", 'line 12: "-2" is below 0'),
            ("-6 -4", "<!--\n\n-->-6 x", 'line 8: "x" is not a number'),
            ("0 1 2", "0 1", "line 12: <p> should have 3 numbers, and has 2"),
            ("0 0 1", "0 0 1 5", "line 14: <translate> should have 3 numbers, and has 4"),
            ('"0.5"', '"half"', 'line 3: meter in <unit> must be a number, not "half"'),
            ('stride="3"', 'stride="x"', "line 8: stride in <accessor> must be a whole number"),
            ("Z_UP", "Z", 'line 3: "Z" is not X_UP, Y_UP or Z_UP'),
            ("</node>", "</nod>", "line 16, column 3: it is not valid XML: mismatched tag"),
            ("COLLADA", "robot", "line 2: it starts with <robot>"))

    def test_habits_in_fbx(self):
        self.assert_habits("a.fbx", ("200,\n", "200,; a } b\n"), ("-3\n", "-3; the last\n"))

    def test_slips_in_fbx(self):
        self.assert_slips(
            "a.fbx", ("225.0", "n/a", 'line 12: "n/a" is not a number'),
            ("225.0", "225,0,1,5", "line 10: an array of 9 numbers has 12; write decimal points"),
            ("1,-3", "1,x", 'line 15: "x" is not a number'),
            ("-300,125,200,", "", "line 10: an array of 9 numbers has 6"))

    def test_a_collada_material_in_a_decimal_comma_locale(self):
        self.write("a.dae", changed(COLLADA, "<library_geometries>", """<library_effects>
            <effect id="e"><profile_COMMON><technique><phong><transparent><color>1 1 1 1</color>
            </transparent><transparency><float>0.25</float></transparency></phong></technique>
            </profile_COMMON></effect></library_effects><library_materials><material id="m">
            <instance_effect url="#e"/></material></library_materials><library_geometries>"""))
        self.write_scene(duration=0.1, terrain="a.dae", walkers=[{"rig": "human", "at": [-1, 1]}])
        do = start_embedder(self, env=comma_locale(self.folder))
        self.assertEqual(do("stage", "scene.json", "a.glb"), "ok")
        opacities = [material["pbrMetallicRoughness"].get("baseColorFactor", [1])[-1]
                     for material in Bake(self.folder / "a.glb").json["materials"]]
        self.assertIn(0.25, opacities)
