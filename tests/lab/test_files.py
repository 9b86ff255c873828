"""The Files group: pictures, scenes, recording, exports, leaving, and what can go wrong."""
import json
import os
import signal
import subprocess

import pyatspi

from desktop import LAB, LabTest, read_picture, wait_for, xdotool
from harness import PATIENCE, Bake


def has_message(lab):
    return lab.has_state("Dismiss message", pyatspi.STATE_SENSITIVE)


class Pictures(LabTest):
    def test_each_gets_a_new_number_and_the_news_can_be_read_after_it_fades(self):
        self.write("amble-0001.ppm", "mine")
        lab = self.start()
        self.assert_same(lab.picture("Save PPM"), lab.picture("Save PNG"))
        lab.keys("F12")
        lab.wait_for_text("Message", "amble-0003.ppm")
        wait_for(lambda: not has_message(lab), "the news to fade")
        lab.known = {}
        self.assertEqual(lab.text("Message"), "Saved amble-0003.ppm")
        files = self.files()
        self.assertEqual({name: content[:2] for name, content in files.items()},
                         {"amble-0001.ppm": b"mi", "amble-0002.ppm": b"P6",
                          "amble-0003.ppm": b"P6", "amble-0001.png": b"\x89P"})


class Scenes(LabTest):
    def test_a_saved_scene_opens_as_it_was_and_a_bad_file_changes_nothing(self):
        lab = self.start("human")
        lab.slide("Passes", 70)
        lab.slide("Left arm spread", 80)
        lab.tab("View")
        lab.slide("Orbit", 0)
        lab.slide("Sun height", 9)
        saved = lab.picture()
        path = lab.save_as("posed.v2", ".json")
        self.assertEqual(json.loads(path.read_text())["walkers"][0]["rig"], "human")

        self.write("<b>cut.json", path.read_text()[:40])
        lab.keys("ctrl+o")
        lab.choose_file("Open a scene", self.folder / "<b>cut.json")
        self.assertIn("line", lab.wait_for_text("Message", "<b>cut.json"))
        self.assert_same(lab.picture(), saved)
        lab.close()

        lab = self.start(path)
        self.assert_same(lab.picture(), saved)
        self.assertEqual((lab.value("Passes"), lab.value("Left arm spread")), (70, 80))

    def test_a_late_fault_has_its_line_and_too_large_a_bake_is_refused(self):
        self.write("far.json", '{"walkers": [{"rig": "human",\n"at": [900, 0]}]}')
        lab = self.start(self.folder / "far.json")
        lab.wait_for_text("Message", "far.json: line 2: walkers[0].at: ")
        self.write_scene(duration=86400, walkers=[{"rig": "human", "group": {"count": 4}}])
        lab.keys("ctrl+o")
        lab.choose_file("Open a scene", self.folder / "scene.json")
        lab.press("Export GLB")
        lab.choose_file("Export the walk", "long.glb")
        lab.wait_for_text("Message", "2592001 frames of 80 bones are too many")

    def test_a_bad_argument_gets_a_message_over_the_mech_until_another_body_comes(self):
        lab = self.start("mek")
        lab.wait_for_text("Message", 'unknown rig "mek"')
        self.assertTrue(lab.has_state("Mech", pyatspi.STATE_PRESSED))
        self.assertTrue(has_message(lab))
        lab.press("Robot")
        self.assertFalse(has_message(lab))


class Recording(LabTest):
    def test_a_recorded_drive_bakes_to_the_poses_that_the_lab_showed(self):
        lab = self.start()
        lab.keys("w", "w", "w")
        lab.slide("Animation speed", 1.3)
        lab.press("Run Simulation")
        steps = [lambda: lab.press("Record"), lambda: lab.keys("a", "a"),
                 lambda: lab.slide("Torso twist", 40), lambda: lab.click("3D view", 0.15, 0.8),
                 lambda: lab.keys("f"), lambda: lab.slide("Speed", -0.8)]
        for step in steps:
            since = lab.time()
            wait_for(lambda: lab.time() > since + 0.4, "time to pass")
            step()
        lab.run_for(0.5)
        lab.press("Record")
        lab.tab("Joints")
        shown = {row.name: lab.position_of(row.name) for row in lab.find("Joint tree")}
        scene = json.loads(lab.save_as("drive.json").read_text())
        self.assert_near(scene["duration"], lab.time(), 0.001)
        self.assertLessEqual({"speed", "turn", "pose", "aim", "edit"},
                             set().union(*scene["walkers"][0]["commands"]))

        bake = self.bake("drive.json")
        nodes = [node.get("name") for node in bake.json["nodes"]]
        self.assertGreater(len(shown), 10)
        for joint, position in shown.items():
            self.assert_near(bake.final_position(nodes.index(joint)), position, 0.001)

        lab.press("Export GLB")
        lab.choose_file("Export the walk", "lab.glb")
        lab.wait_for_text("Message", "Exported lab.glb")
        self.assert_near(Bake(self.folder / "lab.glb").final_feet(), bake.final_feet(), 0)

    def test_a_scene_drives_the_controls_until_a_hand_takes_over(self):
        lab = self.start_scene(commands=[{"t": 0.05, "speed": 1}, {"t": 0.2, "speed": 2}])
        lab.step(6)
        self.assertEqual(lab.value("Speed"), 1)
        lab.slide("Steering", 15)
        lab.step(12)
        self.assertEqual((lab.value("Speed"), lab.value("Steering")), (1, 15))
        lab.press("Record")
        commands = lab.saved_scene()["walkers"][0]["commands"]
        self.assertEqual([(each["t"], each["speed"], each.get("turn", 0)) for each in commands],
                         [(0.05, 1, 0), (0.1, 1, 15)])
        picture = lab.picture()
        self.assert_same(picture, self.rendered("scene.json", picture, 0.3))


class Video(LabTest):
    def test_an_export_leaves_the_window_alive_and_can_be_cancelled(self):
        self.write_scene(duration=200)
        lab = self.start("scene.json")
        before = self.files()
        lab.press("Export video")
        lab.choose_file("Export the walk", "long.mp4")
        wait_for(lambda: lab.value("Export progress") > 0, "progress")
        lab.step(3)
        self.assertEqual(lab.time(), 0.05)
        lab.press("Exit")
        self.assertTrue(lab.shows("Discard the export that is under way?"))
        lab.press("Cancel")
        lab.press("Cancel export")
        lab.wait_for_text("Message", "Cancelled")
        self.assertEqual(self.files(), before)

        lab.press("Record")
        lab.step(3)
        lab.press("Export video")
        lab.choose_file("Export the walk", "short")
        lab.wait_for_text("Message", "Exported short.mp4")
        subprocess.run("ffmpeg -v error -i short.mp4 frame%d.png".split(), cwd=self.folder,
                       check=True)
        self.assertEqual(len(list(self.folder.glob("frame*.png"))), 3)
        frame = read_picture(self.folder / "frame1.png")
        self.assertLess(abs(frame - self.rendered("scene.json", frame)).mean(), 6)


class Leaving(LabTest):
    def test_a_terminal_that_closes_leaves_no_half_of_an_export(self):
        self.addCleanup(signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL))
        self.write_scene(duration=200)
        lab = self.start("scene.json")
        lab.press("Export video")
        lab.choose_file("Export the walk", "long.mp4")
        wait_for(lambda: lab.value("Export progress") > 0, "progress")
        lab.process.send_signal(signal.SIGHUP)
        lab.process.wait(PATIENCE)
        self.assertEqual(os.listdir(self.folder), ["scene.json"])

    def test_what_an_editor_has_saved_meanwhile_is_not_written_over(self):
        lab = self.start_scene()
        lab.slide("Passes", 10)
        self.write_scene(duration=77)
        edited = self.files()
        lab.press("Exit")
        lab.press("Save first")
        lab.wait_for_text("Message", "another program has changed it")
        self.assertEqual(self.files(), edited)
        self.assertEqual(json.loads(lab.save_as("both.json").read_text())["terrain"]["passes"], 10)

    def test_exit_does_not_ask_about_a_scene_that_was_never_opened(self):
        lab = self.start()
        lab.slide("Passes", 10)
        lab.slide("Torso twist", 10)
        lab.leave_by("Exit")

    def test_exit_does_not_ask_about_an_opened_scene_that_was_only_played(self):
        lab = self.start_scene()
        lab.slide("Speed", 1)
        lab.step(2)
        lab.press("Reset")
        lab.leave_by("Exit")

    def test_exit_in_the_middle_of_a_drag(self):
        lab = self.start()
        lab.tab("View")
        orbit = lab.value("Orbit")
        lab.point_at("3D view")
        self.addCleanup(xdotool, "mouseup", 1)
        xdotool("mousedown", 1, "mousemove_relative", 20, 0)
        wait_for(lambda: lab.value("Orbit") != orbit, "the drag")
        lab.leave_by("Exit")

    def test_exit_asks_about_a_changed_scene(self):
        lab = self.start_scene()
        lab.slide("Passes", 10)
        lab.press("Exit")
        self.assertTrue(lab.shows("Unsaved work"))
        lab.keys("Escape")
        wait_for(lambda: not lab.shows("Unsaved work"), "the question to go")
        lab.keys("ctrl+q")
        lab.leave_by("Save first")
        self.assertEqual(json.loads(self.files()["scene.json"])["terrain"]["passes"], 10)

    def test_exit_asks_about_a_recording(self):
        lab = self.start()
        lab.press("Record")
        lab.press("Exit")
        lab.leave_by("Discard")
        self.assertEqual(self.files(), {})


class NoWindow(LabTest):
    def run_lab(self, *arguments, **environment):
        return subprocess.run([LAB, *arguments], env=os.environ | environment, text=True,
                              capture_output=True, timeout=PATIENCE)

    def test_it_points_to_the_command(self):
        no_opengl = {"GDK_DEBUG": "gl-disable", "GDK_DISABLE": "gl"}  # before GTK 4.16, and since
        for environment, lack in ({"DISPLAY": ""}, "no display"), (no_opengl, "no usable OpenGL"):
            done = self.run_lab(**environment)
            self.assertEqual(done.returncode, 1)
            self.assertIn(lack, done.stderr)
            self.assertIn("amble render", done.stderr)

    def test_help_and_wrong_usage_need_no_display(self):
        self.assertIn("[FILE|RIG]", self.run_lab("--help", DISPLAY="").stdout)
        self.assertEqual(self.run_lab("--fly", DISPLAY="").returncode, 2)
        self.assertEqual(self.run_lab("mech", "robot", DISPLAY="").returncode, 2)
