"""However the writing ends, an earlier output stays whole, and no input is ever replaced."""

import csv
import json
import os
import resource
import signal
import subprocess
import time

import dummies
from embedding import start_embedder
from harness import AMBLE, PATIENCE, CommandTest
from PIL import Image

RENDER = "render --size 48x32 --passes 0 --rig human"
BAKE = "bake --rig human --passes 0 --duration 0.2"


def with_room(size):
    """As on a disk that fills up, no file can grow past this size."""
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


class FullDisk(CommandTest):
    def test_an_output_with_no_place_is_refused_before_the_work(self):
        """Each job would fail with another message, as soon as it began."""
        self.write("file", "")
        (self.folder / "taken.obj").mkdir()
        for line, mention in [
            ("bake -o no/a.glb", "no/a.glb"), ("bake -o a.glb --footfalls no/a.json", "no/a.json"),
            ("bake --with-ground -o taken.csv", "taken.obj"), ("check --svg no/a.svg", "no/a.svg"),
            ("render -o no/a.png", "no/a.png"), ("render --strip -o no/a.png", "no/a.png"),
            ("render -o no/a.mp4", "no/a.mp4"), ("render -o file/new/%d.png", "file/new"),
        ]:
            with self.subTest(line):
                self.assert_refused(f"{line} --at 9000,0", mention)
        self.assert_refused("terrain --samples 1 -o no/a.asc", "no/a.asc", "folder does not exist")
        self.write("box.json", '{"body": {"joint": "a"}}')
        self.assert_refused("bench --rig box.json --write-scene no/a.json", "no/a.json")
        self.assert_refused("render --at 9000,0 -o new/er/%d.png", "no ground")
        self.assertFalse((self.folder / "new").exists())

    def test_every_output_when_its_last_byte_does_not_fit(self):
        for line in [
            f"{BAKE} -o a.glb", f"{BAKE} -o a.bvh", f"{BAKE} -o a.csv", f"{BAKE} -o a.json",
            "bake --rig human --set --fps 5 -o a.glb", f"{RENDER} -o a.png",
            f"{RENDER} --duration 0.1 -o a.mp4", f"{RENDER} --duration 0.1 -o a.gif",
            "check --duration 1 --svg a.svg", "terrain --samples 9 -o a.asc",
            "terrain --samples 9 -o a.png", "terrain --samples 9 -o a.obj",
            "inspect mech --export a.json", "bench --walkers 1 --ticks 1 --write-scene a.json",
        ]:
            with self.subTest(line):
                name = line.split()[-1]
                self.amble(line)
                size = (self.folder / name).stat().st_size
                self.write(name, "old")
                self.assert_refused(line, name, **with_room(size - 1))

    def test_the_files_of_one_bake_are_replaced_together(self):
        self.write_grid("ground.asc", [[0.123456] * 12] * 12)
        line = ("bake --rig human --terrain ground.asc --duration 0.01 --with-ground "
                "--footfalls a.json -o a.csv")
        self.amble(line)
        size = (self.folder / "a.obj").stat().st_size
        self.assertGreater(size, (self.folder / "a.csv").stat().st_size)
        for name in "a.csv", "a.obj", "a.json":
            self.write(name, "old")
        self.assert_refused(line, "a.obj", **with_room(size - 1))

    def test_a_grid_is_encoded_no_further_than_it_can_be_written(self):
        """Ctrl-C stops it in the same way. The text that was encoded shows in the memory."""
        def peak(room):
            with subprocess.Popen([AMBLE, *"terrain --samples 2049 --passes 1 -o a.asc".split()],
                                  cwd=self.folder, stderr=subprocess.DEVNULL,
                                  **with_room(room)) as process:
                return os.wait4(process.pid, 0)[2].ru_maxrss * 1024

        stopped, whole = peak(0), peak(1 << 30)
        self.assertGreater(whole - stopped, (self.folder / "a.asc").stat().st_size / 2)

    def test_an_ffmpeg_that_fails_late(self):
        self.write("a.mp4", "old")
        for ending, said in ("echo no codec >&2; exit 1", "no codec"), ("kill -9 $$", "signal"):
            self.write("ffmpeg", '#!/bin/sh\nfor last; do :; done\ncat >"${last#file:}"\n' + ending)
            (self.folder / "ffmpeg").chmod(0o755)
            self.assert_refused(f"{RENDER} --duration 0.1 -o a.mp4", "a.mp4", said,
                                env=os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"})


class Stopped(CommandTest):
    def stop(self, line, number, once):
        """Sends the signal once that many new files are there."""
        enough = len(os.listdir(self.folder)) + once
        process = subprocess.Popen([AMBLE, *line.split()], cwd=self.folder, start_new_session=True,
                                   preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(process.kill)
        deadline = time.monotonic() + PATIENCE
        while len(os.listdir(self.folder)) < enough and process.poll() is None:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        os.killpg(process.pid, number)
        self.assertEqual(process.wait(PATIENCE), -number)

    def test_a_kill_leaves_only_hidden_drafts(self):
        for name in "a.csv", "a.json", "a.gif", "0.png":
            self.write(name, "old")
        before = self.files()
        for line, drafts in [("bake --turn 9 --duration 86400 --footfalls a.json -o a.csv", 2),
                             (f"{RENDER} --duration 600 -o a.gif", 3),
                             (f"{RENDER} --duration 600 -o %d.png", 2)]:
            self.stop(line, signal.SIGKILL, drafts)
            after = self.files()
            self.assertEqual({name: after[name] for name in before}, before)
            for name in after.keys() - before.keys():
                self.assertRegex(name, r"^\.amble-\w{6}\.part$")

    def test_earlier_frames_are_replaced_all_or_none(self):
        for frame in range(3):
            self.write(f"{frame}.png", "old")
        before = self.files()
        self.stop(f"{RENDER} --duration 600 -o %d.png", signal.SIGINT, 2)
        self.assertEqual(self.files(), before)
        self.amble(f"{RENDER} --frames 0:3 -o %d.png")
        self.assertEqual({name: data[1:4] for name, data in self.files().items()},
                         {f"{frame}.png": b"PNG" for frame in range(4)})

    def test_a_writer_that_shows_no_progress_is_stopped_too(self):
        for name in "a.obj", "a.asc":
            self.write(name, "old")
            self.stop(f"terrain --samples 4097 --passes 0 -o {name}", signal.SIGINT, 1)
            self.assertEqual(self.files(), {name: b"old"})
            (self.folder / name).unlink()

    def test_new_frames_are_kept_to_go_on_from(self):
        self.stop(f"{RENDER} --duration 600 -o %d.png", signal.SIGINT, 3)
        names = self.files().keys()
        self.assertEqual(names, {f"{frame}.png" for frame in range(len(names))})
        for name in names:
            with Image.open(self.folder / name) as image:
                image.load()


class Inputs(CommandTest):
    def setUp(self):
        super().setUp()
        for name in "skin.png", "unused.png", "floor.png", "gloss.png", "hills.png":
            Image.new("L", (9, 9), 7).save(self.folder / name)
        self.write("hills.pgw", "9\n0\n0\n-9\n0\n0\n")
        self.write("data.bin", "data")
        self.write("hero.gltf", json.dumps(json.loads(dummies.person()) | {
            "buffers": [{"uri": "data.bin", "byteLength": 4}], "textures": [{"source": 0}],
            "images": [{"uri": "skin.png"}, {"uri": "unused.png"}]}))
        self.write("hero.json", '{"model": "hero.gltf"}')
        self.write("floor.mtl", "newmtl m\nmap_Kd floor.png\nmap_Ks gloss.png\n")
        square = "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1 4/1\n"
        self.write("floor.obj", f"mtllib floor.mtl\n{square}")
        for name in "mast.obj", "hull.obj":
            self.write(name, square.replace("9", "0.1"))
        mast = '<link name="mast">'
        self.write("dog.urdf", dummies.dog().replace(
            mast, f'{mast}<collision><geometry><mesh filename="hull.obj"/></geometry></collision>'))
        self.write_scene(duration=0.1, terrain="floor.obj", walkers=[
            {"rig": "dog.urdf",
             "group": {"count": 2, "mix": [{"rig": "hero.json", "share": 0.5}]}}])
        self.write_scene("hills.json", duration=0.1, terrain="hills.png")

    def test_whatever_a_scene_leads_to_by_any_link(self):
        do = start_embedder(self)
        before, link = self.files(), self.folder / "out.glb"
        for name in before:
            scene = "hills.json" if name.startswith("hills") else "scene.json"
            for make in link.symlink_to, link.hardlink_to:
                with self.subTest(name):
                    make(self.folder / name)
                    said = do("bake", scene, "out.glb")
                    link.unlink()
                    self.assertIn("out.glb: this is one of the inputs", said)
        self.assertEqual(self.files(), before)
        self.write("out.glb", "old")
        self.assertEqual(do("bake", "scene.json", "out.glb"), "ok")

    def test_each_command_asks(self):
        (self.folder / "here").symlink_to(".")
        for name in "2.png", "a.svg", "a.json":
            (self.folder / name).symlink_to("skin.png")
        for line in ["render scene.json -o here/./gloss.png",
                     "render hills.json --passes 0 -o hills.png",
                     "render scene.json --frames 0:2 -o %d.png",
                     "bake --rig dog.urdf --with-ground -o mast.csv",
                     "bake scene.json --footfalls hero.json -o a.glb",
                     "check scene.json --svg a.svg", "inspect hero.gltf --export a.json",
                     "bench --rig hero.json --write-scene hero.gltf"]:
            with self.subTest(line):
                self.assert_refused(line, "one of the inputs")

    def test_what_a_flag_replaces_in_a_scene_is_still_an_input(self):
        for line in ["render scene.json --rig human -o skin.png",
                     "render scene.json --terrain hills -o floor.png"]:
            with self.subTest(line):
                self.assert_refused(line, "one of the inputs")
        self.amble(f"{RENDER} scene.json -o hills.png")


class Links(CommandTest):
    def test_a_link_is_written_through_and_kept_whether_or_not_its_file_is_there(self):
        (self.folder / "takes").mkdir()
        for line in [f"{BAKE} -o a.glb", f"{RENDER} -o a.png", "terrain --samples 9 -o a.asc",
                     f"{RENDER} --duration 0.1 -o a.gif"]:
            with self.subTest(line):
                name = line.split()[-1]
                link, hop, target = (self.folder / path
                                     for path in (name, f"takes/last-{name}", f"takes/1-{name}"))
                link.symlink_to(hop)
                hop.symlink_to(target.name)
                self.amble(line)
                made = target.read_bytes()
                target.write_text("old")
                self.amble(line)
                self.assertEqual(target.read_bytes(), made)
                self.assertTrue(link.is_symlink() and hop.is_symlink())

    def test_a_link_that_leads_nowhere_is_refused_and_kept(self):
        for name, target, cause in [("a.asc", "a.asc", "symbolic links"),
                                    ("b.asc", "gone/b.asc", "gone/b.asc, whose folder")]:
            (self.folder / name).symlink_to(target)
            self.assert_refused(f"terrain --samples 9 -o {name}", name, cause)
            self.assertEqual(os.readlink(self.folder / name), target)

    def test_two_files_of_a_bake_cannot_be_one(self):
        (self.folder / "a.glb").symlink_to("a.json")
        (self.folder / "a.obj").symlink_to("a.csv")
        self.assert_refused(f"{BAKE} --footfalls a.json -o a.glb", "a.json", "same file as a.glb")
        self.assert_refused(f"{BAKE} --with-ground -o a.csv", "a.obj", "same file as a.csv")


class Names(CommandTest):
    def test_no_name_turns_a_terminals_line_round(self):
        self.write("a.gltf", dummies.person(rename=lambda name: f"\u202e{name}\u2067\u2028"))
        self.assertIn("?head??", self.amble("inspect a.gltf --all").stdout)

    def test_no_cell_is_a_formula_whichever_mark_parts_cells(self):
        names = {"hips": "=1+1", "spine": "a;=1+1;", "chest": 'a;"@x', "neck": "\t-1", "head": "＝1"}
        self.write("a.gltf", dummies.person(rename=lambda name: names.get(name, name)))
        self.amble("bake --rig a.gltf --duration 0.1 -o a.csv")
        header = (self.folder / "a.csv").read_text().splitlines()[0]
        for mark in ",;\t":
            for cell in next(csv.reader([header], delimiter=mark)):
                self.assertNotRegex(cell, r"^\s*[-=+@＝]")
