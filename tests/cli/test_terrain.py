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

    def test_bad_input(self):
        self.write("old.asc", "old")
        self.assert_refused("terrain --passes -1 -o old.asc", "--passes")
        self.assert_refused("terrain -o hills.tif", "hills.tif", ".asc")
