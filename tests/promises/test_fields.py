"""Between them, the frozen files use every field of today's schemas, which accept them all."""

import json
import unittest
from pathlib import Path

import jsonschema

HERE = Path(__file__).resolve().parent
SCHEMAS = HERE.parent.parent / "schemas"


def tables(schema, place=""):
    """Each closed table of fields in a schema, with where it is."""
    if isinstance(schema, dict):
        if schema.get("additionalProperties") is False:
            yield place, schema["properties"]
        for key, inner in schema.items():
            yield from tables(inner, f"{place}/{key}")


class Fields(unittest.TestCase):
    def unused(self, kind):
        schema = json.loads((SCHEMAS / f"{kind}.schema.json").read_text())
        used = set()

        def note(validator, table, instance, parent):
            if isinstance(instance, dict):
                used.update((id(table), field) for field in instance)
            yield from jsonschema.Draft7Validator.VALIDATORS["properties"](
                validator, table, instance, parent)

        validator = jsonschema.validators.extend(jsonschema.Draft7Validator, {"properties": note})
        for path in HERE.glob(f"*/files/*.{kind}.json"):
            with self.subTest(path.name):
                validator(schema).validate(json.loads(path.read_text()))
        return {f"{place}/{field}" for place, table in tables(schema) for field in table
                if (id(table), field) not in used}

    def test_scenes(self):
        # A terrain with a `file` is not generated; it is listed there for an editor to offer.
        self.assertEqual(self.unused("scene"), {"/definitions/generated_terrain/file"})

    def test_rig_files(self):
        self.assertEqual(self.unused("rig"), set())


if __name__ == "__main__":
    unittest.main()
