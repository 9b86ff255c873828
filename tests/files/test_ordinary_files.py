"""A file as people really save or type it gives the clean file's result, or a message that says
why not."""

import io
import json
import re
import struct
import unicodedata

import dummies
from comma_locale import comma_locale
from embedding import start_embedder
from harness import CommandTest
from PIL import Image

HEIGHTS = "1.5 2.25 3 4.5\n-4.5 5 6 7\n8 9 1 0.5\n"
GRIDS = {
    "esri.asc": f"ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2.5\n{HEIGHTS}",
    "grass.txt": f"north: 7.5\nsouth: 0\neast: 10\nwest: 0\nrows: 3\ncols: 4\n{HEIGHTS}",
    "surfer.grd": f"DSAA\n4 3\n0 7.5\n0 5\n-4.5 9\n{HEIGHTS}",
    "geosoft.gxf": "#POINTS\n4\n#ROWS\n3\n#PTSEPARATION\n2.5\n#RWSEPARATION\n2.5\n#XORIGIN\n0\n"
                   f"#GRID\n{HEIGHTS}",
    "points.xyz": "".join(f"{x * 2.5} {y * 2.5} {x * 2.25 + y}\n"
                          for y in (2, 1, 0) for x in range(4)),
}
ZMAP = ("! A grid\n@A, GRID, 4\n10, 1E+30, , 2, 1\n3, 2, 0, 2.5, 0, 5\n0, 0, 0\n@\n"
        "      1.50      2.25      3.00\n     -4.50      0.50    1.E+30\n")
HOLE = -9999  # in an ESRI grid that amble writes
CORNERS = ["-2.5 0.5 -2", "-2.5 1.25 2", "2.5 2.25 2"]
LEVELS = {
    "level.obj": "".join(f"v {corner}\n" for corner in CORNERS) + "f 1 2 3\n",
    "level.stl": "solid a\nfacet normal 0 1 0\nouter loop\n"
                 + "".join(f"vertex {corner}\n" for corner in CORNERS)
                 + "endloop\nendfacet\nendsolid a\n",
    "level.ply": "ply\nformat ascii 1\nelement vertex 3\nproperty float x\nproperty float y\n"
                 "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                 "end_header\n" + "\n".join(CORNERS) + "\n3 0 1 2\n",
}
HABITS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "no last line end": str.rstrip,
    "exponents": lambda text: re.sub(r"\b(\d)\.(\d+)\b", r"0.\1\2E+01", text),
}
DECIMAL_COMMAS = {"decimal commas": lambda text: text.replace(".", ",")}
TRAILING_SPACES = {"trailing spaces": lambda text: text.replace("\n", "  \n"),
                   "trailing tabs": lambda text: text.replace("\n", "\t\r\n")}
FEET = 'LOCAL_CS["A site",LOCAL_DATUM["Its own",0],UNIT["Foot",0.3048]]'
ODD_FOLDER = "my files 地形 é"


def picture(colour):
    data = io.BytesIO()
    Image.new("RGB", (4, 3), colour).save(data, "png")
    return data.getvalue()


class Ordinary(CommandTest):
    def setUp(self):
        super().setUp()
        self.do = start_embedder(self)
        (self.folder / ODD_FOLDER).mkdir()

    def result(self, verb, name, output):
        (self.folder / output).unlink(missing_ok=True)
        self.assertEqual(self.do(verb, name, output), "ok")
        return (self.folder / output).read_bytes()

    def assert_habits_change_nothing(self, samples, habits, result):
        for name, text in samples.items():
            self.write(name, text)
            clean = result(name)
            odd_name = f"{ODD_FOLDER}/{name.upper()}"
            for habit, spoil in habits.items():
                with self.subTest(name, habit=habit):
                    (self.folder / odd_name).write_bytes(spoil(text).encode())
                    self.assertEqual(result(odd_name), clean)

    def walk(self, **scene):
        self.write_scene(duration=0.2, **scene)
        return self.result("bake", "scene.json", "out.csv")

    def test_grids(self):
        spacing = {"blank and indented lines": lambda text: ("\n" + text).replace("\n", "\n\n "),
                   "semicolons": lambda text: text.replace(HEIGHTS, HEIGHTS.replace(" ", ";"))}
        self.assert_habits_change_nothing(GRIDS,
                                          HABITS | DECIMAL_COMMAS | TRAILING_SPACES | spacing,
                                          lambda name: self.result("ground", name, "out.asc"))

    def test_a_height_too_many_or_too_few_is_refused(self):
        for name, line in ("grass.txt", 9), ("surfer.grd", 8), ("geosoft.gxf", 14):
            for wrong, count in ("", 11), ("2 25", 13):
                self.write(name, GRIDS[name].replace("2.25", wrong))
                self.assertIn(f"line {line}: it ends after {count} heights, and should have 4 x 3",
                              self.do("ground", name))

    def test_a_slip_in_a_header_is_told_by_its_line(self):
        for name, right, wrong, message in [
                ("grass.txt", "east: 10", "east: 1O", 'line 3: east must be a number, not "1O"'),
                ("grass.txt", "7.5", "7:30N", 'line 1: north must be a number, not "7:30N"'),
                ("grass.txt", "7.5", "-7.5", "line 1: north must be more than south"),
                ("grass.txt", "rows: 3", "rows: 3.5", "line 5: rows must be a whole number"),
                ("grass.txt", "rows:", "cols:", "line 6: cols is given twice"),
                ("grass.txt", "west", "wset", 'line 7: the header ends without "west"'),
                ("surfer.grd", "4 3", "4 n/a", "line 2: the number of rows must be a whole"),
                ("surfer.grd", "0 5", "0 5m", "line 4: each end of the range of y must be a"),
                ("surfer.grd", "0 7.5", "0 0", "line 3: the range of x is empty"),
                ("geosoft.gxf", "S\n4", "S\n-4", "line 2: #POINTS must be a whole number"),
                ("geosoft.gxf", "2.5\n#R", "0\n#R", "line 6: #PTSEPARATION must be other than 0"),
                ("geosoft.gxf", "N\n0\n", "N\n", 'line 9: #XORIGIN must be a number, not ""'),
                ("geosoft.gxf", "XORIGIN", "SENSE", "line 10: #SENSE must be from 1 to 4"),
                ("geosoft.gxf", "XORIGIN", "TRANSFORM", "line 10: #TRANSFORM must be a scale"),
                ("geosoft.gxf", "#ROWS", "#RWOS", 'line 11: the header ends without "#ROWS"')]:
            with self.subTest(wrong):
                self.write(name, GRIDS[name].replace(right, wrong))
                self.assertIn(message, self.do("ground", name))

    def assert_heights(self, name, heights, header, expected):
        """`header` is what goes at the end of the usual one."""
        last = "#GRID\n" if name == "geosoft.gxf" else ""
        self.write(name, GRIDS[name].replace(last + HEIGHTS, header + last + heights))
        words = self.result("ground", name, "out.asc").decode().split()
        self.assertCountEqual(map(float, words[-12:]), expected)

    def test_heights_however_they_are_written_and_wrapped(self):
        for name in "grass.txt", "surfer.grd", "geosoft.gxf":
            with self.subTest(name):
                self.assert_heights(name, "* null nan ,5 -,5\n1 2 3 4 5 6 7\n", "",
                                    [HOLE] * 3 + [0.5, -0.5, *range(1, 8)])
                self.write(name, GRIDS[name].replace(HEIGHTS, "998 999 1,000 1,001\n" * 3))
                self.assertIn("a mark of thousands", self.do("ground", name))

    def test_what_a_header_says_of_holes_and_scale(self):
        for name, header, hole, expected in [
                ("grass.txt", "type: int\n", "*", -9), ("grass.txt", "null: NA\n", "NA", -9),
                ("grass.txt", "null: -99\n", "-99.0", -9),
                ("grass.txt", "null: -99\nmultiplier: 11\n", "-99.0", -99),
                ("geosoft.gxf", "#TITLE\n\n#DUMMY\n-99\n", "-99", -9),
                ("geosoft.gxf", "#DUMMY -99\n#TRANSFORM\n2,100\n", "-99.0", 82)]:
            with self.subTest(header):
                self.assert_heights(name, f"{hole} " + "-9 " * 11, header, [HOLE] + [expected] * 11)

    def test_a_table_whose_titles_look_like_a_header(self):
        titles = "North: 5\nSouth: 0\n#points 12\n#grid 2.5 m\n"
        self.write("a.xyz", titles + GRIDS["points.xyz"])
        self.assertEqual(self.do("ground", "a.xyz"), "ok")

    def test_a_packed_gxf_is_left_as_it_is(self):
        self.write("a.gxf", "#TITLE\nFour heights in base 90\n#POINTS\n2\n#ROWS\n2\n#GTYPE\n1\n"
                            "#GRID\n1,\n;2\n")
        report = self.report("inspect a.gxf")
        self.assertEqual((report["min"], report["max"]), (ord(",") - 37, ord(";") - 37))

    def test_zmap_grids(self):
        left = re.sub(r" *(-?\d\.\d\d)\b", lambda number: number[1].ljust(10), ZMAP)
        habits = {"no trailing spaces": lambda text: re.sub(" +\n", "\n", text),
                  "blank lines": lambda text: text.replace("\n", "\n\n"),
                  "decimal commas": lambda text: re.sub(r"\.(\d\d)", r",\1", text),
                  "no decimals": lambda text: text.replace(" 2, 1", " 0, 1").replace(".00", "   "),
                  "a hole as text": lambda text: text.replace("1E+30, ,", ", 1E+30,"),
                  "wrapped anyhow": lambda text: text.replace("3.00\n", "3.00").replace(
                      "3.00      \n", "3.00      "),
                  "a hole with no point": lambda text: text.replace("1.E+30", " 1E+30")}
        habits |= {name: HABITS[name] for name in ("CRLF", "CR", "a byte-order mark")}
        self.assert_habits_change_nothing({"right.dat": ZMAP, "left.dat": left},
                                          habits | TRAILING_SPACES,
                                          lambda name: self.result("ground", name, "out.asc"))
        for name in "right.dat", "left.dat":
            report = self.report(f"inspect {name}")
            self.assertEqual((report["min"], report["max"], report["no_data"]), (-4.5, 3, 1))

    def test_a_slip_in_a_zmap_grid(self):
        for right, wrong, message in [("2.25", " n/a", 'line 7: "n/a" is not a number'),
                                      ("      2.25", " 2.25 2.25", 'line 7: .* 10 letters wide'),
                                      ("2.25", " 225", 'line 7: "225" needs a decimal point'),
                                      ("      2.25", "", "line 8: .* 5 heights, and should have 6"),
                                      ("2.25", "2.25      2.25", "line 8: .* 7 heights"),
                                      ("1E+30", "n/a", "line 3: .* number that marks a hole"),
                                      ("3, 2,", "3, -2,", "line 4: .* its rows and columns"),
                                      ("2.5, ", "2,5, ", "line 4: .* six numbers")]:
            self.write("a.dat", ZMAP.replace(right, wrong))
            self.assertRegex(self.do("ground", "a.dat"), message)

    def test_a_cut_bag_is_refused_in_one_line(self):
        (self.folder / "a.bag").write_bytes(b"\x89HDF\r\n\x1a\n" + bytes(2000))
        self.assert_refused("inspect a.bag", "a.bag")

    def test_points_from_a_spreadsheet(self):
        self.assert_habits_change_nothing(
            {"points.xyz": GRIDS["points.xyz"]},
            {"commas": lambda text: "x,y,z\n" + text.replace(" ", ","),
             "semicolons": lambda text: "x;y;z\n" + text.replace(" ", ";").replace(".", ",")},
            lambda name: self.result("ground", name, "out.asc"))

    def test_side_files(self):
        (self.folder / "a.png").write_bytes(picture("grey"))
        (self.folder / "b.flt").write_bytes(struct.pack("<12f", *range(12)))
        for name, side, text in [
            ("a.png", "a.pgw", "2.5\n0\n0\n-2.5\n100.5\n200.5\n"),
            ("b.flt", "b.hdr", "ncols 4\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 2.5\n"
                               "byteorder LSBFIRST\n"),
        ]:
            for habit, spoil in (HABITS | DECIMAL_COMMAS).items():
                with self.subTest(side, habit=habit):
                    (self.folder / side).write_bytes(spoil(text).encode())
                    self.assertRegex(self.result("ground", name, "out.asc"), rb"cellsize +2\.50*\n")

    def test_an_empty_side_file_is_refused_if_it_is_needed(self):
        (self.folder / "a.png").write_bytes(picture("grey"))
        for name in "esri.asc", "grass.txt":
            self.write(name, GRIDS[name])
        for name, side in ("a.png", "a.pgw"), ("esri.asc", "esri.prj"), ("grass.txt", "grass.prj"):
            for text in "", "\ufeff \r\n":
                self.write(side, text)
                self.assertIn(f"the {side[-4:]} file beside it is empty", self.do("ground", name))
            (self.folder / side).unlink()
        self.write("grass.wld", "")
        self.write("a.prj", "")
        self.assertEqual([self.do("ground", name) for name in ("grass.txt", "a.png")], ["ok"] * 2)

    def test_a_side_file_that_makes_no_sense_is_refused(self):
        for name, text in (GRIDS | {"zmap.dat": ZMAP}).items():
            self.write(name, text)
            for nonsense in "UTM zone 32, in feet", FEET[:60]:
                (self.folder / name).with_suffix(".prj").write_text(nonsense)
                self.assertIn(".prj file beside it is not a coordinate", self.do("ground", name))
        (self.folder / "a.png").write_bytes(picture("grey"))
        self.write("a.pgw", "2.5 0 0 -2.5 100 200\n")
        self.assertIn(".pgw file beside it is not six numbers", self.do("ground", "a.png"))

    def test_a_prj_gives_any_grid_its_unit(self):
        older = "Projection UTM\r\nZone 32\r\nDatum WGS84\r\nUnits FEET\r\nParameters\r\n"
        for name, text in GRIDS.items():
            self.write(name, text)
            for prj in FEET, older:
                (self.folder / name).with_suffix(".prj").write_text(prj)
                self.assertRegex(self.result("ground", name, "out.asc"), rb"cellsize +0\.762")

    def test_levels(self):
        self.assert_habits_change_nothing(
            LEVELS, HABITS | DECIMAL_COMMAS | TRAILING_SPACES,
            lambda name: self.walk(terrain=name, walkers=[{"rig": "human", "at": [-1, 1]}]))

    def test_bodies_and_scenes(self):
        bodies = {"person.gltf": json.dumps(json.loads(dummies.person()), indent=1)
                  .replace('"2.0"', '"2.\\u0030"'), "dog.urdf": dummies.dog()}
        self.amble("inspect robot --export robot.json")
        bodies["robot.json"] = (self.folder / "robot.json").read_text()
        self.assert_habits_change_nothing(bodies, HABITS,
                                          lambda name: self.walk(walkers=[{"rig": name}]))
        scene = json.dumps({"duration": 1.5, "walkers": [{"rig": "mech", "height": 2.25}]},
                           indent=1)
        self.assert_habits_change_nothing({"walk.json": scene}, HABITS,
                                          lambda name: self.result("scene", name, "out.json"))

    def test_a_robot_with_comments_in_another_encoding(self):
        robot = dummies.dog().replace("fl_", "vorn_ü_")
        self.write("a.urdf", robot)
        clean = self.walk(walkers=[{"rig": "a.urdf"}])
        self.assertIn("vorn_ü_".encode(), clean)
        for encoding in "ISO-8859-1", "windows-1252", "UTF-16", "GB18030", "utf8", "utf-8-sig":
            words = "grün 腿" if encoding.startswith("utf") else "grün"
            text = robot.replace("\n", f'\n<!-- <link name="{words}"/> -->\n')
            (self.folder / "a.urdf").write_bytes(
                f'<?xml version="1.0" encoding="{encoding}"?>\n{text}'.encode(encoding))
            self.assertEqual(self.walk(walkers=[{"rig": "a.urdf"}]), clean, encoding)

    def test_a_robot_that_a_slip_breaks_is_refused_with_the_right_word(self):
        self.write("a.urdf", dummies.dog().replace("<parent ", "<prent ", 1))
        self.assertRegex(self.do("rig", "a.urdf"), r'line \d+: "prent" .* did you mean "parent"')

    def test_a_gltf_that_is_not_json_is_told_why(self):
        for text, encoding, cause in [('{"images": [\n{"uri": "art\\skin.png"}]}', "utf-8",
                                       "line 2, .*each backslash twice"),
                                      (dummies.person(), "utf-16", "UTF-16")]:
            (self.folder / "a.gltf").write_bytes(text.encode(encoding))
            self.assertRegex(self.do("rig", "a.gltf"), cause)

    def test_numbers_in_flags(self):
        self.write("a.asc", GRIDS["esri.asc"])
        self.assert_refused("inspect a.asc --cell 2,5", "--cell", "2.5")
        self.assertEqual(self.report("bench --walkers 1.2e1 --ticks 1")["walkers"], 12)
        for count in "10.000", "10,000", "1.25e1":
            self.assert_refused(f"bench --walkers {count}", "not a whole number")

    def test_references_as_other_systems_spell_them(self):
        skin = picture("red")
        (self.folder / ODD_FOLDER / "Ünï cödé.png").write_bytes(skin)
        (self.folder / ODD_FOLDER / "Ünï cödé.obj").write_text(
            "v 0 0 0\nv 0.0123 0 0\nv 0 0.01 0.01\nf 1 2 3\n")
        plain = f"{ODD_FOLDER}/Ünï cödé"
        for stem in [plain.replace("/", "\\"), "./" + plain.replace(" ", "%20"), plain.upper(),
                     unicodedata.normalize("NFD", plain), f"file://{self.folder}/{plain}",
                     "".join(f"%{byte:02X}" for byte in plain.encode()).replace("%2F", "/")]:
            with self.subTest(stem):
                self.write("a.gltf", json.dumps(json.loads(dummies.person()) | {
                    "images": [{"uri": f"{stem}.png"}], "textures": [{"source": 0}]}))
                self.write("a.urdf", dummies.dog().replace("package://dog_parts/mast", stem))
                self.write_scene(duration=0.1, walkers=[{"rig": "a.gltf"}, {"rig": "a.urdf"}])
                baked = self.result("bake", "scene.json", "out.glb")
                self.assertTrue(skin in baked and struct.pack("<f", 0.0123) in baked)

    def test_a_star_is_a_hole_in_a_grass_grid(self):
        self.write("a.txt", "north: 3\nsouth: 0\neast: 3\nwest: 0\nrows: 3\ncols: 3\n"
                            "5 6 7\n5 * 7\n5 6 7\n")
        report = self.report("inspect a.txt")
        self.assertEqual((report["min"], report["no_data"]), (5, 1))

    def test_what_cannot_be_read_is_told_by_cause_and_line(self):
        for name, line in ("esri.asc", 6), ("grass.txt", 7), ("surfer.grd", 6), ("geosoft.gxf", 12):
            for end in "\n", "\r\n", "\r":
                text = GRIDS[name].replace("2.25", "n/a").replace("\n", end)
                (self.folder / name).write_bytes(text.encode())
                self.assertIn(f'line {line}: "n/a" is not a number', self.do("ground", name))
        for name, text in (GRIDS | LEVELS).items():
            (self.folder / name).write_bytes(text.encode("utf-16"))
            self.assertIn("UTF-16", self.do("ground", name))
        self.write("a.flt", "sixteen bytes ..")
        self.write("a.hdr", "")
        self.assertIn("the .hdr file beside it", self.do("ground", "a.flt"))
        first = '{"walkers": [{"rig": "a, \\"}]:", "commands": []},\n{"rig": "mech",\n'
        for text, message in [
            ('"height": 1,5}]}', "line 3, .*decimal point"),
            ('"height": "1,5"}]}', "line 3: .*expected a number"),
            ('"at": [1,\n2], "hieght": 2}]}', 'line 4: .*did you mean "height"'),
            ('"commands": [{"t": 1, "speed": 1},\n{"t": 2,\n"speed": 1e4}]}]}',
             "line 5: .*range"),
            ('"commands": [\n{"speed": 1}]}]}', 'line 4: .*"t" is missing'),
            (r'"group": {"mix": [{"rig": "my\hero.glb"}]}}]}', "line 3, .*each backslash twice"),
            (r'"group": {"count": 2, "mix": [{"rig": "my\fox.glb"}]}}]}', "each backslash twice"),
        ]:
            self.write("a.json", first + text)
            self.assertRegex(self.do("scene", "a.json"), message)
        self.write("a.json", '{"body": {"joint": "a", "children": [\n{"note": "b"},\n'
                             '{"children": [{},\n{"shap": "box"}],\n"joint": "b"}]}}')
        self.assertRegex(self.do("rig", "a.json"), 'line 4: .*did you mean "shape"')
        self.write("a.json", '{"modle": "a.glb"}')
        self.assert_refused("inspect a.json", 'did you mean "model"')


class DecimalCommaLocale(CommandTest):
    def setUp(self):
        super().setUp()
        self.comma = comma_locale(self.folder)
        for name, text in (GRIDS | LEVELS).items():
            self.write(name, text)
        self.write("person.gltf", dummies.person())
        self.write("dog.urdf", dummies.dog())
        for name, rig, terrain in ("a", "person.gltf", "esri.asc"), ("b", "dog.urdf", "level.obj"):
            self.write_scene(f"{name}.json", duration=0.5, terrain=terrain, walkers=[
                {"rig": rig, "at": [-0.5, 0.75], "commands": [{"t": 0.1, "speed": 0.25}]}])

    def test_in_a_program_that_embeds_the_library(self):
        plain, comma = start_embedder(self), start_embedder(self, env=self.comma)
        self.assertEqual((plain("mark", "-"), comma("mark", "-")), (".", ","))
        jobs = [("scene", "a.json", "json"), ("rig", "person.gltf", "json"),
                ("rig", "dog.urdf", "json"), ("chart", "a.json", "svg"), ("film", "-", "mp4"),
                *(("ground", name, "asc") for name in GRIDS), ("ground", "esri.asc", "obj"),
                *(("bake", scene, kind) for scene in ("a.json", "b.json")
                  for kind in ("glb", "bvh", "csv", "json"))]
        for verb, source, kind in jobs:
            with self.subTest(f"{verb} {source} {kind}"):
                self.assertEqual(plain(verb, source, f"plain.{kind}"), "ok")
                self.assertEqual(comma(verb, source, f"comma.{kind}"), "ok")
                self.assertEqual((self.folder / f"comma.{kind}").read_bytes(),
                                 (self.folder / f"plain.{kind}").read_bytes())

    def test_in_the_command(self):
        line = "check a.json --height 1.25 --json"
        self.assertEqual(self.amble(line, env=self.comma).stdout, self.amble(line).stdout)
        self.assert_refused("check --speed 1,5", "--speed", "1,5", env=self.comma)
