import numpy as np
from harness import CommandTest
from PIL import Image


class Terrain(CommandTest):
    def heights(self, flags):
        self.amble(f"terrain {flags} -o hills.asc")
        lines = (self.folder / "hills.asc").read_text().splitlines()
        return np.loadtxt(line for line in lines if not line[0].isalpha())

    def test_a_seed_repeats(self):
        np.testing.assert_array_equal(self.heights("--seed 7"), self.heights("--seed 7"))
        self.assertFalse(np.array_equal(self.heights("--seed 7"), self.heights("--seed 8")))

    def test_more_passes_are_less_level(self):
        level, low, high = (np.ptp(self.heights(f"--passes {n}")) for n in (0, 10, 60))
        self.assertTrue(0 == level < low < high)

    def test_samples_and_cell(self):
        self.assertEqual(self.heights("--samples 33 --cell 0.5").shape, (33, 33))
        self.assertEqual(self.report("inspect hills.asc")["cell"], [0.5, 0.5])

    def test_the_png_shows_the_same_hills(self):
        heights = self.heights("--seed 3")
        self.amble("terrain --seed 3 -o hills.png")
        with Image.open(self.folder / "hills.png") as image:
            np.testing.assert_allclose(np.asarray(image) / 65535,
                                       (heights - heights.min()) / np.ptp(heights), atol=1e-4)

    def test_the_file_is_the_ground_that_the_same_flags_generate(self):
        self.amble("terrain --seed 5 --passes 30 -o hills.asc")
        walk = "--height 4 --duration 3"
        np.testing.assert_allclose(self.bake(f"{walk} --terrain hills.asc").final_feet(),
                                   self.bake(f"{walk} --seed 5 --passes 30").final_feet(),
                                   atol=1e-3)

    def profile(self, flags):
        """The heights along the walker's way, and the distance between them."""
        heights = self.heights(flags)
        return heights[:, heights.shape[1] // 2], self.report("inspect hills.asc")["cell"][1]

    def test_stairs_have_their_rise_tread_and_count(self):
        way, cell = self.profile("stairs --rise 0.17 --tread 0.29 --count 5")
        risers = np.flatnonzero(np.diff(way) > 0)
        np.testing.assert_allclose(np.diff(way)[risers], [0.17] * 5, atol=1e-5)
        np.testing.assert_allclose(np.diff(risers) * cell, [0.29] * 4, atol=1e-3)

    def test_a_ramp_has_its_slope_and_length(self):
        way, cell = self.profile("ramp --slope 30 --length 2")
        self.assertAlmostEqual(np.degrees(np.arctan(np.diff(way).max() / cell)), 30, delta=0.1)
        self.assertAlmostEqual(way.max(), 2 * np.tan(np.radians(30)), delta=0.01)

    def test_the_course_scales_and_its_seed_moves_the_rubble(self):
        course = self.heights("course")
        np.testing.assert_allclose(self.heights("course --scale 2"), 2 * course, atol=1e-4)
        self.assertFalse(np.array_equal(self.heights("course --seed 2"), course))

    def test_bad_input(self):
        self.write("old.asc", "old")
        self.assert_refused("terrain --passes -1 -o old.asc", "--passes")
        self.assert_refused("terrain steps -o old.asc", "steps", "stairs, ramp, course")
        self.assert_refused("terrain --rise 0.2 -o old.asc", "--rise", "amble terrain stairs")
        self.assert_refused("terrain -o hills.tif", "hills.tif", ".asc")
