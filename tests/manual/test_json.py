"""The scenes and rig files in the manual, and its pieces of them, fit their schemas."""

import json
import re
import unittest

from jsonschema import Draft7Validator
from pages import PAGES, ROOT, blocks

SCENE, RIG = (Draft7Validator(json.loads((ROOT / f"schemas/{name}.schema.json").read_text()))
              for name in ("scene", "rig"))
OUTPUTS = ROOT / "docs/baking.md"  # its JSON is what amble writes


def completed(piece):
    """A validator, and the whole file that a piece of JSON belongs in."""
    if piece.startswith('"'):
        return SCENE, {"walkers": [], **json.loads(f"{{{piece}}}")}
    objects = json.loads(f"[{piece}]")
    if "rig" in objects[0]:
        return SCENE, {"walkers": objects}
    return SCENE if "walkers" in objects[0] else RIG, objects[0]


def commands_section():
    page = (ROOT / "docs/scenes.md").read_text(encoding="utf-8")
    return page.split("\n## Commands\n")[1].split("\n## ")[0]


class Json(unittest.TestCase):
    def test_each_listing(self):
        listings = [(page, block.content) for page in PAGES if page != OUTPUTS
                    for block in blocks(page) if block.info == "json"]
        self.assertGreater(len(listings), 5)
        for page, listing in listings:
            with self.subTest(f"{page.relative_to(ROOT)}: {listing}"):
                validator, whole = completed(listing)
                validator.validate(whole)

    def test_each_command_of_a_scene_is_shown(self):
        rows = re.findall(r'^\| `(".+?)` \|', commands_section(), re.MULTILINE)
        shown = [json.loads(f'{{"t": 0, {row}}}') for row in rows]
        SCENE.validate({"walkers": [{"rig": "human", "commands": shown}]})
        fields = set(SCENE.schema["definitions"]["command"]["properties"])
        self.assertEqual(fields.difference(*shown), {"speed", "turn", "strafe"})
