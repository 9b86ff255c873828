"""A bake keeps to glTF's rules where it leaves out a part of its source."""

import json

from harness import CommandTest
from puppet import write_puppet


class Pruning(CommandTest):
    def test_nothing_is_left_that_needs_what_was_left_out(self):
        write_puppet(self.folder / "a.gltf")
        source = json.loads((self.folder / "a.gltf").read_text())
        unknown = {"extensions": {"ACME_unknown": {}}}
        source["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "point"} | unknown]}}
        source["cameras"] = [{"type": "perspective",
                              "perspective": {"yfov": 1, "znear": 1} | unknown}]
        source["nodes"][5] |= {"mesh": 1, "camera": 0,
                               "extensions": {"KHR_lights_punctual": {"light": 0}}}
        source["meshes"][0]["primitives"][0]["targets"] = [{"POSITION": 0}]
        source["meshes"].append({"primitives": [{"attributes": {"_A": 0}, "targets": [{"_A": 0}]}]})
        clip, body = source["animations"][0], len(source["nodes"]) - 1
        times = clip["samplers"][0]["input"]
        clip["samplers"].append({"input": times, "output": times})
        clip["channels"] += [{"sampler": 1, "target": {"node": node, "path": "weights"}}
                             for node in (5, body)]
        self.write("a.gltf", json.dumps(source))

        self.amble("bake --rig a.gltf --keep-clips --duration 0.1 -o a.glb")
        data = self.files()["a.glb"]
        baked = json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])
        self.assertEqual(baked["cameras"][0]["perspective"], {"yfov": 1, "znear": 1})
        self.assertEqual(baked["extensions"]["KHR_lights_punctual"]["lights"], [{"type": "point"}])
        self.assertEqual([baked["nodes"][channel["target"]["node"]]["name"]
                          for channel in baked["animations"][1]["channels"]
                          if channel["target"]["path"] == "weights"], ["Body"])
