from harness import CommandTest


class Check(CommandTest):
    def test_a_walk_moves_its_feet_without_sliding_them(self):
        (walker,) = self.report("check --rig human --speed 1 --duration 5")["walkers"]
        self.assertGreater(walker["travel"], 2 * 4)
        self.assertLess(walker["slide_percent"], 1)
        self.assertLess(walker["penetration"], 0.01)
        self.assertGreater(walker["joint_speed"], 100)
        self.assertFalse(walker["blocked"])
        text = self.amble("check --rig human --speed 1 --duration 5").stdout
        self.assertIn(f"{walker['joint_speed']:.0f} deg/s, at {walker['fastest_joint']}", text)

    def test_each_walker_is_measured_from_its_own_poses(self):
        sink = {"t": 1, "edit": {"joint": "ankle.L", "translation": [0, -0.05, 0]}}
        self.write_scene(walkers=[{"rig": "human"},
                                  {"rig": "human", "at": [3, 0], "commands": [sink]}])
        standing, sunk = self.report("check scene.json")["walkers"]
        self.assertLess(standing["penetration"], 0.002)
        self.assertAlmostEqual(sunk["penetration"], 0.05, delta=0.005)

    def test_the_edge_blocks_a_walker(self):
        self.write_grid("small.asc", [[0] * 9] * 9)
        line = "check --rig human --speed 1 --terrain small.asc"
        (walker,) = self.report(line)["walkers"]
        self.assertTrue(walker["blocked"])
        self.assertAlmostEqual(walker["blocked_at"], 3.5, delta=2)
        self.assertRegex(self.amble(line).stdout, r"blocked +yes")
