"""A message about a scene or a rig file gives the line, however late the fault is found.

In each text here, the line at fault ends with an @.
"""

import dummies
from embedding import start_embedder
from harness import CommandTest


def scene(walker, top=""):
    return ('{"duration": 1, "terrain": "ground.asc",\n' + top + '"walkers": [{"rig": "human"},\n'
            + walker + "]}")


def commands(*later):
    return ('{"rig": "human", "commands": [\n{"t": 0.1, "gait": "walk"},\n'
            + ",\n".join(later) + "\n]}")


WAVE = '{"t": 0.5, "pose": {"angles": [0, 0, 0],\n"joint": "tail"}}@'


class Lines(CommandTest):
    def setUp(self):
        super().setUp()
        self.write_grid("ground.asc", [[0] * 9] * 9)
        self.write("person.gltf", dummies.person())

    def put(self, text):
        """Gives the start of the message."""
        self.write("a.json", text.replace("@", ""))
        return "a.json: line {}: ".format(text[:text.index("@")].count("\n") + 1)

    def test_what_only_a_player_finds(self):
        self.write("hero.json", '{"model": "person.gltf",\n\n\n\n\n"up": 1}')
        self.write("box.json", '{"body": {"joint": "a", "shape": "box", "size": 1}}')
        do = start_embedder(self)
        for text, field in [
            (scene('{"at": [0, 0],\n"rig": "none.glb"}@'), "walkers[1].rig: none.glb: cannot read"),
            (scene('{\n"rig": "hero.json"}@'), "walkers[1].rig: hero.json: line 6: up: "),
            (scene('{\n"rig": "box.json"}@'), 'walkers[1].rig: rig "box" has 0 legs'),
            (scene('{\n"rig": "humen"}@'), "walkers[1].rig: unknown rig"),
            (scene('{"rig": "human",\n"at": [90, 0]}@'), "walkers[1].at: "),
            (scene('{"rig": "human",\n"goal": [90, 0]}@'), "walkers[1].goal: "),
            (scene('{"rig": "human",\n"gait": "trot"}@'), "walkers[1].gait: "),
            (scene('{"rig": "human",\n"group": {"count": 900}}@'), "walkers[1].group: member"),
            (scene('{"rig": "human", "group": {"count": 2, "mix": [{"share": 0.5,\n'
                   '"rig": "none.glb"}]}}@'), "walkers[1].group.mix[0].rig: "),
            (scene('{"rig": "human", "path": [[0, 1],\n{"at": [0, 2], "speed": 90}]}@'),
             "walkers[1].path[1].speed: "),
            (scene(commands(WAVE)), "walkers[1].commands[1].pose.joint: "),
            (scene(commands('{"t": 0.5, "go": {"goal": [90, 0]}}@')),
             "walkers[1].commands[1].go: "),
            ('\ufeff{"walkers": [],\r\n"terrain": "none.asc"}@', "terrain: none.asc: "),
        ]:
            with self.subTest(field):
                start = self.put(text)
                self.assert_refused("check a.json", start + field)
                if '"walkers": []' not in text:
                    self.assertIn(start + field, do("bake", "a.json", "a.glb"))

    def test_a_field_that_is_left_out_has_the_line_of_what_would_hold_it(self):
        self.write_grid("ground.asc", [[-9999] * 9] * 6 + [[0] * 9] * 3)
        start = self.put('{"terrain": "ground.asc", "walkers": [\n{@\n"rig": "human"}]}')
        self.assert_refused("inspect a.json", start + "walkers[0].at: ")

    def test_commands_are_counted_as_the_file_has_them(self):
        start = self.put(scene(commands(WAVE)))
        for flags in "--gait run", "--speed 1", "--goal 0,2":
            self.assert_refused(f"check a.json {flags}", start + "walkers[1].commands[1].pose")

    def test_no_line_is_blamed_for_what_a_flag_says(self):
        self.put(scene('{"rig": "human", "at": [1, 1]}@'))
        for flags in "--at 90,0", "--goal 90,0", "--terrain none.asc":
            self.assertNotIn("line", self.amble(f"check a.json {flags}", status=1).stderr)

    def test_rig_files(self):
        root = '{"body": {"joint": "root", "children": [\n'
        model = '{"name": "spine",\n"model": "person.gltf",\n'
        for text, cause in [
            (root + '{"joint": "a"},\n{"joint": "a"}]}}@', "already taken"),
            (root + '{"mirror": true},\n{"joint": "\\u00e9",\n"role": true}]}}@', "expected"),
            (root + '{"joint": "' + "a" * 99 + '",\n"at": [0, 0,\n"1"]}]}}@', "a number"),
            (root + '{"joint": "a"},\n{"joint": "b", "role": "hip"}]}}@', "no ankle below"),
            (root + '{"joint": "a", "scale": 1e6, "children": [@\n'
                    '{"joint": "b", "at": [1e6, 0, 0]}]}]}}', "1,000 km"),
            ('{"templates": {"a": {"joint": "k"},\n"a.b": {"joint": "k",\n"axis": 1}},@\n'
             '"body": {"use": "a.b"}}', "an axis"),
            ('{"body": {},\n"style": {"stride": 9}}@', "stride is 9"),
            ('{"height": 2,\n"model": "none.glb"}@', "cannot read"),
            (model + '"legs": [{"hip": "thigh.L"},\n{"hip": "toe.R"}]}@', "the leg from"),
            (model + '"bones": [{"bone": "head"},\n{"bone": "neck", "role": "knee"}]}@',
             "cannot have the role"),
        ]:
            with self.subTest(cause):
                self.assert_refused("inspect a.json", self.put(text), cause)
