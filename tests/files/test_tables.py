"""Grids as tables of x, y and z, the way that surveys and spreadsheets write them."""

import gzip

from harness import CommandTest

HEIGHTS = [[1203.5, 1204.25, 998], [-3.5, 12, 0]]
POINTS = [{"x": 500 + 2.5 * column, "y": 4000 - 5 * row, "z": height}
          for row, heights in enumerate(HEIGHTS) for column, height in enumerate(heights)]
GRID = {"columns": 3, "rows": 2, "cell": [2.5, 5], "min": -3.5, "max": 1204.25, "no_data": 0}


def table(top, row, end="\n"):
    return top + "".join(row.format(**point) + end for point in POINTS)


CSV = table("x,y,z\n", "{x},{y},{z}")


class Tables(CommandTest):
    def grid(self, name):
        report = self.report(f"inspect {name}")
        return {field: report[field] for field in GRID}

    def test_each_form_gives_the_same_grid(self):
        for name, text in {
            "bare.txt": table("", "{x} {y}\t{z}", "\r\n"),
            "spaced.txt": table("", "{x:g}, {y} ,{z:g}").replace("1203.5", "1203"),
            "quoted.csv": table('"X","Y","Z"\n', '"{x}","{y}","{z}"'),
            "titled.csv": table("sep=,\nMy survey,,\n,,\nx,y,z\nm,m,m\n", "{x}, {y}, {z}\n,,"),
            "commented.xyz": table("# 3 by 2\n# north east z\n", "{y} {x} {z}", "\r") + "# end",
            "turned.csv": table("Northing (m),Easting (m),DGM\n", "{y},{x},{z},"),
            "wide.csv": table("id,note,Elevation,y,x\n", '7,"a, b' + " c" * 60 + '",{z},{y},{x}'),
            "commas.csv": table("Rechts;Hoch;Wert\n", "{x};{y};{z}").replace(".", ","),
        }.items():
            with self.subTest(name):
                (self.folder / name).write_bytes(text.encode())
                self.assertEqual(self.grid(name), GRID)
        (self.folder / "a.xyz.gz").write_bytes(gzip.compress(CSV.encode()))
        self.assertEqual(self.grid("a.xyz.gz"), GRID)

    def test_a_point_with_no_height_is_a_hole(self):
        for height in "", "NaN":
            self.write("a.csv", table("", "{x},{y},{z}").replace("1203.5", height))
            self.assertEqual(self.grid("a.csv"), GRID | {"no_data": 1})

    def test_what_is_no_plain_number_is_told_by_its_line(self):
        for height in "n/a", "#DIV/0!", "\u22123.5", "(3.5)", "3.5-", "1 203", '"1,203"', "inf":
            with self.subTest(height):
                self.write("a.csv", CSV.replace("-3.5", height))
                self.assert_refused("inspect a.csv", "a.csv: line 5", height.strip('"'))

    def test_other_slips(self):
        for text, cause in [
            (CSV.replace("1203.5", "1,203.5"), "line 2: it has 4 cells"),
            (CSV.replace(",998", ""), "line 4: it has 2 cells"),
            (CSV.replace("\n500.0,4000", "\n,4000"), "line 2: the point has no x"),
            (CSV.replace(",", ";").replace("-3.5", "-3,5"), "line 5: \"-3,5\" has another decimal"),
            (table("x,y,a,b\n", "{x},{y},1,{z}"), "line 1: no column is headed z"),
            (CSV.replace("\n502.5,4000", "\n#N/A,4000"), 'line 3: "#N/A" is not'),
            ("x;y;z\n500 000;4 000 000;1\n", "marks of thousands"),
            ("0,0,1\n7,3,1\n2,9,1\n5,1,1\n", "gdal_grid"),
            ("0,0,1\n1,0,1\n0,1,1\n1,1,1\n1,9000000,1\n", "a wrong x or y"),
        ]:
            with self.subTest(cause):
                self.write("a.csv", text)
                self.assert_refused("inspect a.csv", "a.csv", cause)
