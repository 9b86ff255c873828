"""Bodies and levels from files: opening them, their legs and joints, and following a rig file."""
import json
import os
import subprocess

import dummies
from desktop import LabTest, numbers, wait_for


class Models(LabTest):
    def test_a_dropped_character_shows_its_legs_and_its_many_joints(self):
        self.write("giant é.GLTF", dummies.person(scale=100, fingers=30))
        lab = self.start()
        with subprocess.Popen([os.environ["DRAG_FILE"], self.folder / "giant é.GLTF"]) as source:
            try:
                lab.drop_from("^drag_file$")
                lab.wait_for_text("Body", "giant é.GLTF · 2 legs")
            finally:
                source.kill()
        self.assertEqual(lab.value("Height"), 1.5)
        self.assertIn("shown at 1.5 m", lab.text("Message"))
        self.assertRegex(lab.text("Leg 0"), r"thigh\.. › shin\.. › foot")
        coloured = lab.picture()
        lab.flip("Colour the legs")
        self.assert_differ(lab.picture(), coloured)

        lab.tab("Joints")
        lab.pick("shin.L")
        lab.find("Find a joint").queryEditableText().setTextContents("FOREARM")

        def first_row():
            lab.click("Joint tree", 0.5, 0.03)
            return lab.text("Picked joint")
        wait_for(lambda: first_row() == "forearm.L", "the forearm to come first")

    def test_a_robot_warns_crawls_and_slides_and_a_bad_model_changes_nothing(self):
        self.write("dog.urdf", dummies.dog())
        self.write("<b>.urdf", dummies.dog()[:200])
        lab = self.start("dog.urdf")
        lab.wait_for_text("Message", "mast.obj")
        lab.press("Open body")
        lab.choose_file("Open a body", self.folder / "<b>.urdf")
        lab.wait_for_text("Message", "<b>.urdf")
        self.assertIn("dog.urdf", lab.text("Body"))

        lab.tab("Joints")
        low = lab.position_of("mast")
        self.assert_near(lab.limits("Slide"), (0, 0.25), 1e-6)
        lab.slide("Slide", 0.2)
        self.assert_near(lab.position_of("mast")[1] - low[1], 0.2, 0.01)
        lab.pick("fl_foot")
        self.assertEqual(lab.limits("Angle X"), (-1, 1))  # as for a slider that is off

        lab.tab("Gait")
        lab.press("Crawl gait")
        lab.slide("Speed", 0.1)
        lab.run_for(0.5)
        self.assertIn("Crawl", lab.text("Walker"))

    def test_a_level_is_entered_under_its_roof(self):
        self.write("hall.obj", dummies.hall())
        lab = self.start("hall.obj")
        self.assertEqual(lab.text("Ground"), "hall.obj · 40 × 40 m · 10.0 m high")
        lab.tab("Joints")
        self.assert_near(lab.position_of("ankle.L")[1], 2.4, 0.4)


class RigFiles(LabTest):
    def save(self, height, name="body.json"):
        self.write(name, json.dumps(self.rig | {"height": height}))

    def test_every_kind_of_save_is_followed_and_a_broken_one_keeps_the_body(self):
        lab = self.start("robot")
        lab.tab("Rig")
        lab.press("Write rig file")
        lab.choose_file("Write a rig file", "body.json")
        lab.wait_for_text("Body", "body.json")
        self.rig = json.loads((self.folder / "body.json").read_text())
        lab.slide("Speed", 0.5)

        self.save(2)
        lab.wait_for_value("Height", 2)
        self.save(3, "draft")
        (self.folder / "draft").rename(self.folder / "body.json")
        lab.wait_for_value("Height", 3)
        self.assertEqual(lab.value("Speed"), 0.5)

        self.write("body.json", '{"body": {"joint": "a",}}')
        lab.wait_for_text("Message", "body.json: line 1")
        lab.run_for(0.5)
        self.assertEqual(lab.value("Height"), 3)
        self.assertGreater(numbers(lab.text("Walker"))[0], 0)

        (self.folder / "body.json").rename(self.folder / "body.json~")
        self.save(1)
        lab.wait_for_value("Height", 1)
        lab.wait_for_text("Message", "Reloaded body.json")

    def test_one_that_would_not_open_does_once_it_is_mended(self):
        self.amble("inspect hexapod --export body.json")
        self.rig = json.loads((self.folder / "body.json").read_text())
        self.save(-1)
        lab = self.start("body.json")
        lab.wait_for_text("Message", "height: -1")
        self.save(1)
        lab.wait_for_text("Body", "6 legs")
