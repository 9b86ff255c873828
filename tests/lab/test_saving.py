"""The lab's saves, on a desktop with decimal commas, over an input, and on a full disk."""
import json
import os
import resource
from unittest import mock

import dummies
from comma_locale import comma_locale
from desktop import LabTest


class Saving(LabTest):
    def test_with_decimal_commas_over_inputs_and_without_room(self):
        person = json.loads(dummies.person(rename=lambda name: f"<b>{name}&amp;"))
        self.write("data.bin", "data")
        self.write("hero.gltf",
                   json.dumps(person | {"buffers": [{"uri": "data.bin", "byteLength": 4}]}))
        self.write_scene(duration=0.5, walkers=[{"rig": "hero.gltf", "height": 1.25}])
        with mock.patch.dict(os.environ, comma_locale(self.folder), clear=True):
            lab = self.start("scene.json")
        lab.tab("Joints")
        self.assertIn("<b>hips&amp;", [row.name for row in lab.find("Joint tree")])
        self.assertEqual(lab.saved_scene()["walkers"][0]["height"], 1.25)
        lab.press("Export GLB")
        lab.choose_file("Export the walk", "lab.csv")
        lab.wait_for_text("Message", "Exported lab.csv")
        self.amble("bake scene.json -o command.csv")
        self.assertEqual(self.files()["lab.csv"], self.files()["command.csv"])

        before = self.files()
        room = resource.prlimit(lab.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(lab.process.pid, resource.RLIMIT_FSIZE, (100, room[1]))
        lab.press("Save scene")
        lab.wait_for_text("Message", "cannot write")
        resource.prlimit(lab.process.pid, resource.RLIMIT_FSIZE, room)
        self.assertEqual(self.files(), before)

        (self.folder / "scene.json").unlink()
        (self.folder / "scene.json").symlink_to("data.bin")
        lab.press("Save scene")
        lab.wait_for_text("Message", "the scene is made from this file")
        self.assertEqual(self.files()["data.bin"], b"data")
