"""The schemas and the readers agree, field by field, on what a scene or a rig file may say."""

import json
import re
from pathlib import Path

import dummies
import examples
from embedding import start_embedder
from harness import CommandTest
from jsonschema import Draft7Validator

PROJECT = Path(__file__).parents[2]
SCHEMAS = {kind: json.loads((PROJECT / f"schemas/{kind}.schema.json").read_text())
           for kind in ("scene", "rig")}
VALIDATORS = {kind: Draft7Validator(schema) for kind, schema in SCHEMAS.items()}
LEFT_OUT = object()
HUGE = 1e30
UNKNOWN = "qqqqqqqqqqqq"

# What no schema can know: how values compare, which names exist, and whether a body can stand.
BEYOND_A_SCHEMA = re.compile("|".join([
    "give the lowest first", "the low limit is above", r"matrices\[0\]: (its|it lays)",
    "for a count of", "may move a sole by", "there is no (bone|template|material)",
    "is already taken", "is listed twice", 'no "joint"', "a.json: line 1: model: ",
    "is zero, extreme", "leads past 1,000 km"]))


def changed(value, path, new):
    if not path:
        return new
    copy = value.copy()
    if len(path) == 1 and new is LEFT_OUT:
        del copy[path[0]]
    else:
        copy[path[0]] = changed(value[path[0]], path[1:], new) if path[1:] else new
    return copy


def places(value, path=()):
    yield path, value
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def places_in(example):
    document, start = example
    return [(path, value) for path, value in places(document) if path[:len(start)] == start]


def objections(errors, *keywords):
    for error in errors:
        if error.validator in keywords:
            yield error
        yield from objections(error.context, *keywords)


class Schemas(CommandTest):
    def setUp(self):
        super().setUp()
        person = json.loads(dummies.person())
        person["scenes"][0]["nodes"].append(len(person["nodes"]))
        person["nodes"].append({"name": "control", "translation": [0.1, 0.08, 0]})
        self.write("person.gltf", json.dumps(person))
        self.do = start_embedder(self)

    def read(self, kind, document):
        (self.folder / "a.json").unlink(missing_ok=True)  # a file system may sync what is replaced
        self.write("a.json", json.dumps(document))
        return self.do(kind, "a.json")

    def values_to_try(self, kind, document, path, value):
        """Other types, and both sides of each bound and each word that either of the two knows."""
        def bounds(probe, *keywords):
            errors = VALIDATORS[kind].iter_errors(changed(document, path, probe))
            return [error.validator_value for error in objections(errors, *keywords)]

        if path:
            yield LEFT_OUT
        yield from (None, UNKNOWN)
        if not path or isinstance(path[-1], str):
            yield from (True, 2, [], {}, [1, 2], [1, 2, 3])
        if isinstance(value, list) and value:
            yield value + value[-1:]
        elif isinstance(value, str):
            yield from ("", value.upper())
            yield from (word for words in bounds(UNKNOWN, "enum") for word in words)
            refusal = self.read(kind, changed(document, path, UNKNOWN))
            yield from re.findall(r'"(.+?)"', refusal.partition("expected")[2])
        elif type(value) in (int, float):
            yield from (0, value + 0.5)
            for side, keyword in (-1, "minimum"), (1, "maximum"):
                for bound in bounds(side * HUGE, keyword):
                    yield from (bound, bound + side * (abs(bound) or 1) / 1000, bound + side)
                yield side * HUGE

    def variations(self, kind, all_examples):
        known = {}  # the fields that any example has at a place, to try in all the others
        for example in all_examples:
            for path, value in places_in(example):
                if isinstance(value, dict):
                    known.setdefault(path, {}).update(value)
        for example in all_examples:
            document = example[0]
            self.assertEqual(self.read(kind, document), "ok")
            VALIDATORS[kind].validate(document)
            for path, value in places_in(example):
                for new in self.values_to_try(kind, document, path, value):
                    yield changed(document, path, new)
                if isinstance(value, dict):
                    for name, new in known[path].items():
                        if name not in value:
                            yield changed(document, (*path, name), new)

    def assert_agreement(self, kind, all_examples):
        quarrels, verdicts = [], []
        for document in self.variations(kind, all_examples):
            said, is_valid = self.read(kind, document), VALIDATORS[kind].is_valid(document)
            verdicts.append(is_valid)
            if is_valid != (said == "ok") and not (is_valid and BEYOND_A_SCHEMA.search(said)):
                quarrels.append(f"{json.dumps(document)}\n    the reader says: {said}")
        self.assertFalse(len(quarrels), "\n" + "\n".join(quarrels[:40]))
        print(f"{kind}: {verdicts.count(True)} valid and {verdicts.count(False)} not")

    def test_scenes(self):
        self.assert_agreement("scene", examples.SCENES)

    def test_rig_files(self):
        self.assert_agreement("rig", examples.RIG_FILES)

    def test_both_know_the_same_fields_and_the_examples_have_them_all(self):
        for kind, all_examples in ("scene", examples.SCENES), ("rig", examples.RIG_FILES):
            unseen = {id(part): set(part["properties"]) for _, part in places(SCHEMAS[kind])
                      if isinstance(part, dict) and part.get("additionalProperties") is False}
            for document, _ in all_examples:
                for path, value in places(document):
                    if not isinstance(value, dict) or path in [("materials",), ("templates",)]:
                        continue
                    odd = changed(document, (*path, UNKNOWN), 1)
                    error, = objections(VALIDATORS[kind].iter_errors(odd), "additionalProperties")
                    fields = re.search("here are (.*)", self.read(kind, odd))[1].split(", ")
                    self.assertCountEqual(fields, error.schema["properties"], path)
                    unseen[id(error.schema)] -= set(value)
            # With a "file", a terrain is of the other sort, so no generated one can have it.
            self.assertLessEqual(set().union(*unseen.values()), {"file"})

    def test_each_field_tells_an_editor_what_it_is(self):
        for schema in SCHEMAS.values():
            Draft7Validator.check_schema(schema)
            for path, part in places(schema):
                if isinstance(part, dict) and part.get("additionalProperties") is False:
                    for name, field in part["properties"].items():
                        self.assertIn("description", field, (path, name))

    def test_all_that_is_shipped_or_exported_is_valid(self):
        self.write("dog.urdf", dummies.dog())
        for rig in "mech", "human", "robot", "quadruped", "hexapod":
            self.amble(f"inspect {rig} --export out-{rig}.json")
        for rig in "person.gltf", "dog.urdf":
            self.assertEqual(self.do("rig", rig, f"out-{rig}.json"), "ok")
        self.amble("bench --walkers 2 --ticks 2 --write-scene out-bench.json")
        for index, (document, _) in enumerate(examples.SCENES):
            self.read("scene", document)
            self.assertEqual(self.do("scene", "a.json", f"out-{index}.json"), "ok")
        paths = [*PROJECT.glob("scenes/*.json"), *PROJECT.glob("examples/*.json"),
                 *self.folder.glob("out-*.json")]
        self.assertGreater(len(paths), len(examples.SCENES) + 20)
        for path in paths:
            document = json.loads(path.read_text())
            with self.subTest(path.name):
                VALIDATORS["scene" if "walkers" in document else "rig"].validate(document)
