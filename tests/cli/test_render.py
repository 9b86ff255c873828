import os
import subprocess

import numpy as np
from harness import CommandTest
from PIL import Image

SMALL = "--size 96x64"


class Render(CommandTest):
    def pixels(self, name):
        with Image.open(self.folder / name) as image:
            return np.asarray(image.convert("RGB"), dtype=int)

    def still(self, flags=""):
        self.amble(f"render {SMALL} {flags} -o still.ppm")
        return self.pixels("still.ppm")

    def probe(self, name):
        return subprocess.check_output(
            ["ffprobe", "-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
             "stream=width,height,nb_read_frames", self.folder / name], text=True).strip()

    def test_png_and_ppm_hold_the_same_picture(self):
        ppm = self.still()
        self.amble(f"render {SMALL} -o still.png")
        self.assertEqual(ppm.shape, (64, 96, 3))
        self.assertGreater(len(np.unique(ppm.reshape(-1, 3), axis=0)), 500)
        np.testing.assert_array_equal(self.pixels("still.png"), ppm)

    def test_each_flag_changes_the_picture(self):
        walk = "--turn 15 --time 3"
        seen = {self.still(walk).tobytes()}
        overlays = "steps paths footprints normals skeleton wireframe footfalls all steps,paths"
        for flags in ["--azimuth 200", "--elevation 60", "--zoom 2", "--lock-to-heading",
                      "--focus terrain", *(f"--overlay {name}" for name in overlays.split())]:
            picture = self.still(f"{walk} {flags}").tobytes()
            self.assertFalse(picture in seen, flags)
            seen.add(picture)

    def test_a_still_waits_for_the_walker_to_walk(self):
        self.write_scene(duration=12, walkers=[{"rig": "mech", "commands": [{"t": 8, "speed": 1}]}])
        standing = self.still("scene.json --time 7")
        self.assertGreater(np.abs(self.still("scene.json") - standing).mean(), 1)

    def test_frames_are_inclusive_and_counted_from_zero(self):
        self.amble(f"render {SMALL} --fps 10 --frames 9:11 -o out/100%s-%03d.ppm")
        self.assertEqual(sorted(self.files()), [f"out/100%s-{n:03}.ppm" for n in (9, 10, 11)])
        tenth = self.pixels("out/100%s-010.ppm")
        np.testing.assert_array_equal(tenth, self.still("--time 1"))
        np.testing.assert_array_equal(tenth, self.still("--frames 30:30"))

    def test_a_numbered_name_alone_takes_every_frame(self):
        self.amble(f"render {SMALL} --duration 0.1 -o %d.png")
        self.assertEqual(sorted(self.files()), ["0.png", "1.png", "2.png"])

    def test_a_percent_sign_in_a_word_is_no_number(self):
        self.amble(f"render {SMALL} -o 50%done.png")
        self.assertEqual(list(self.files()), ["50%done.png"])

    def test_videos(self):
        self.amble(f"render {SMALL} --duration 0.5 --fps 10 -o walk.mp4")
        self.amble(f"render {SMALL} --fps 10 --frames 20:22 -o walk.gif")
        self.assertEqual(self.probe("walk.mp4"), "96,64,5")
        self.assertEqual(self.probe("walk.gif"), "96,64,3")
        self.assertEqual(len(self.files()), 2)

    def test_without_ffmpeg_the_old_video_stays(self):
        self.write("old.mp4", "old")
        self.assert_refused(f"render {SMALL} -o old.mp4", "old.mp4", "ffmpeg",
                            env=os.environ | {"PATH": str(self.folder)})

    def test_bad_flags(self):
        self.write("old.png", "old")
        for flags, *mentions in [
            ("--size 640", "--size", "WxH"),
            ("--size 0x10", "--size", "out of range"),
            ("--size 9000x10", "--size", "8192"),
            ("--time 11", "--time", "past the end"),
            ("--time 1 --frames 3:3", "--time", "--frames"),
            ("--frames 5:2", "--frames", "after"),
            ("--frames 0:301", "--frames", "300"),
            ("--frames 0:3", "old.png", "%04d"),
            ("--overlay steps,bones", "--overlay", "bones", "skeleton"),
            ("--focus sky", "--focus", "sky"),
            ("--zoom 0", "--zoom"),
        ]:
            with self.subTest(flags):
                self.assert_refused(f"render -o old.png {flags}", *mentions)
        self.assert_refused("render -o walk.jpg", "walk.jpg", ".png")

    def test_no_frame_replaces_an_input(self):
        self.write_scene("2.ppm")
        self.assert_refused(f"render 2.ppm {SMALL} -o 2.ppm", "2.ppm", "input")
        self.assert_refused(f"render 2.ppm {SMALL} --frames 2:3 -o %d.ppm", "2.ppm", "input")
