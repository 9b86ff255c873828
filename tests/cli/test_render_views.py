"""Contact sheets, the camera and the light, and frames drawn in shards."""

import numpy as np
from harness import CommandTest
from PIL import Image

SMALL = "--size 96x64"
WALKER = {"rig": "human", "commands": [{"t": 0, "speed": 1.3, "turn": 20}]}
ROOM = """\
v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nv -3 2.5 -3\nv -3 2.5 3\nv 3 2.5 3\nv 3 2.5 -3
f 1 2 3 4\nf 5 6 7 8
"""


class RenderTest(CommandTest):
    def picture(self, flags):
        self.amble(f"render {flags} -o picture.ppm")
        with Image.open(self.folder / "picture.ppm") as image:
            return np.asarray(image, dtype=int)


class Strips(RenderTest):
    SIDE, GUTTER, STAMP = 80, 2, 8

    def row_of(self, count, flags):
        """The pictures of a strip in one row, less their time stamps."""
        pitch = self.SIDE + self.GUTTER
        size = f"{count * pitch - self.GUTTER}x{self.SIDE}"
        sheet = self.picture(f"--rig human --strip --pictures {count} --size {size} {flags}")
        return [sheet[self.STAMP:, i * pitch:i * pitch + self.SIDE] for i in range(count)]

    def test_a_span_holds_the_stills_of_its_moments(self):
        view = "--azimuth 70 --zoom 1 --lock-to-heading"
        pictures = self.row_of(3, f"--time 1 --span 1 {view}")
        last = self.picture(f"--rig human --size {self.SIDE}x{self.SIDE} --time 2 {view}")
        np.testing.assert_array_equal(pictures[2], last[self.STAMP:])
        np.testing.assert_array_equal(self.row_of(3, f"--frames 30:60 {view}"), pictures)

    def test_by_default_it_shows_one_stride_from_the_side(self):
        """The left leg is painted blue. It starts behind, and is ahead half a stride later."""
        places = []
        for picture in self.row_of(4, "--passes 0 --overlay legs"):
            red, green, blue = np.moveaxis(picture[self.SIDE // 2 + 8:], 2, 0)
            places.append(np.nonzero((blue > red + 40) & (blue > green))[1].mean() - self.SIDE / 2)
        self.assertLess(places[0], -4)
        self.assertGreater(places[2], 3)
        self.assertLess(places[3], places[2])

    def test_a_walker_that_stands_still_gets_a_strip_too(self):
        self.write_scene(duration=1)
        sheet = self.picture("scene.json --strip --size 160x80")
        self.assertEqual(sheet.shape, (80, 160, 3))
        self.assertGreater(sheet[-10:, -30:-5].mean(), 30)

    def test_bad_flags(self):
        for flags, *mentions in [
            ("--strip -o a.mp4", "--strip", "a.mp4"),
            ("--strip -o %d.png", "--strip"),
            ("--span 2 -o a.png", "--span", "--strip"),
            ("--pictures 2 -o a.png", "--pictures", "--strip"),
            ("--strip --pictures 0 -o a.png", "--pictures"),
            ("--strip --time 9 --span 2 -o a.png", "--span", "past the end"),
            ("--strip --frames 0:9 --span 2 -o a.png", "--span", "--frames"),
            ("--strip --size 20x20 -o a.png", "--size", "8 pictures"),
        ]:
            with self.subTest(flags):
                self.assert_refused(f"render {flags}", *mentions)


class CameraAndLight(RenderTest):
    def test_flags_do_what_a_scene_does(self):
        self.write_scene("plain.json", walkers=[WALKER])
        seen = {self.picture(f"plain.json {SMALL} --time 2").tobytes()}
        for flags, fields in [
            ("--orbit-rate 50", {"camera": {"mode": "orbit", "orbit_rate": 50}}),
            ("--camera fixed", {"camera": {"mode": "fixed"}}),
            ("--camera-at 4,2,6 --look-at 0,1,1 --field-of-view 60",
             {"camera": {"mode": "fixed", "at": [4, 2, 6], "look_at": [0, 1, 1],
                         "field_of_view": 60}}),
            ("--sun-azimuth 100 --sun-elevation 12 --sun 2 --ambient 0.5",
             {"light": {"azimuth": 100, "elevation": 12, "sun": 2, "ambient": 0.5}}),
        ]:
            with self.subTest(flags):
                self.write_scene(walkers=[WALKER], **fields)
                picture = self.picture(f"scene.json {SMALL} --time 2").tobytes()
                self.assertTrue(
                    picture == self.picture(f"plain.json {SMALL} --time 2 {flags}").tobytes())
                self.assertFalse(picture in seen)
                seen.add(picture)

    def test_bad_flags(self):
        for flags, *mentions in [
            ("--camera drone", "--camera", "drone", "orbit"),
            ("--camera follow --look-at 0,0,0", "--look-at", "fixed"),
            ("--orbit-rate 5 --camera-at 0,9,0", "--camera-at", "orbit"),
            ("--camera-at 1,2", "--camera-at"),
            ("--look-at 1e30,0,0", "--look-at", "out of range"),
            ("--field-of-view 180", "--field-of-view"),
            ("--sun=-1", "--sun"),
        ]:
            with self.subTest(flags):
                self.assert_refused(f"render {flags} -o a.png", *mentions)


class Shards(RenderTest):
    def assert_shards_equal_one_run(self, flags="", **fields):
        self.write_scene(**{"duration": 3, "terrain": {"seed": 3}, "walkers": [WALKER]} | fields)
        job = f"render scene.json {SMALL} --fps 2.3976 {flags}"
        self.amble(f"{job} --frames 0:5 -o whole/%d.png")
        for frames in "4:5", "2:3":
            self.amble(f"{job} --frames {frames} -o shards/%d.png")
        files = self.files()
        for frame in range(2, 6):
            self.assertTrue(files[f"shards/{frame}.png"] == files[f"whole/{frame}.png"], frame)
        self.assertEqual(len({files[f"whole/{frame}.png"] for frame in range(6)}), 6)

    def test_following_with_overlays(self):
        self.assert_shards_equal_one_run("--lock-to-heading --overlay paths,footprints,footfalls")

    def test_orbiting_a_crowd(self):
        self.assert_shards_equal_one_run("--camera orbit",
                                         walkers=[WALKER | {"group": {"count": 12}}])

    def test_fixed(self):
        self.assert_shards_equal_one_run("--camera fixed --lock-to-heading")

    def test_in_a_level(self):
        self.write("room.obj", ROOM)
        self.assert_shards_equal_one_run("--elevation 50", terrain={"file": "room.obj"},
                                         walkers=[WALKER | {"at": [0, 1, 0]}])

    def test_far_from_the_start(self):
        self.write_grid("plain.asc", [[0] * 3] * 3, cell=12000)
        leap = {"t": 1, "teleport": {"at": [10000, 0]}}
        self.assert_shards_equal_one_run(
            "--overlay paths", terrain={"file": "plain.asc"},
            walkers=[WALKER | {"commands": [*WALKER["commands"], leap]}])
