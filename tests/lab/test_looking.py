"""The View and light group, and Seeing the plan."""
import numpy as np

from desktop import LabTest, changed_share, numbers, wait_for, xdotool

SETTINGS = {"Orbit": -70, "Elevation": 25, "Zoom": 0.6, "Pan across": 0.2, "Pan up": -0.1,
            "Sun direction": 120, "Sun height": 20, "Sun strength": 1.6, "Ambient light": 0.4}
OVERLAYS = {"Step ends": "steps", "Paths and trails": "paths", "Footprints": "footprints",
            "Ground normals": "normals", "Skeleton": "skeleton", "Wireframe": "wireframe",
            "Footfall chart": "footfalls"}


def camera_to_body(lab):
    return lab.matrix("Product after placement")[:3, :3]


class Camera(LabTest):
    def test_sliders_show_at_once_and_are_saved(self):
        lab = self.start_scene()
        before = lab.picture()
        lab.tab("View")
        for name, value in SETTINGS.items():
            lab.slide(name, value)
        after = lab.picture()
        self.assert_differ(after, before, 0.5)
        scene = lab.saved_scene()
        camera, light = scene["camera"], scene["light"]
        self.assert_near([camera["azimuth"], camera["elevation"], camera["zoom"], *camera["pan"],
                          light["azimuth"], light["elevation"], light["sun"], light["ambient"]],
                         list(SETTINGS.values()), 1e-6)
        self.assert_same(after, self.rendered("scene.json", after))

        lab.press("Focus on terrain")
        self.assert_differ(lab.picture(), after, 0.5)
        self.assertEqual(lab.saved_scene()["camera"]["focus"], "terrain")

    def test_the_mouse_orbits_pans_and_zooms(self):
        lab = self.start()
        lab.tab("View")
        orbit, elevation = lab.value("Orbit"), lab.value("Elevation")
        lab.drag_view(1, 100, 50)
        lab.wait_for_value("Orbit", orbit - 30)
        self.assertEqual(lab.value("Elevation"), elevation + 15)
        lab.drag_view(3, -80, 40)
        wait_for(lambda: lab.value("Pan across") > lab.value("Pan up") > 0, "a pan")
        xdotool("click", 4)
        lab.wait_for_value("Zoom", 1.12)
        following = lab.picture()
        lab.press("Fixed camera")
        self.assertLess(changed_share(lab.picture(), following), 0.01)
        lab.drag_view(1, 100, 50)
        lab.wait_for_text("Message", "The camera is fixed")
        lab.tab("Pose")
        self.assertEqual(lab.text("Target"), "Click the ground")

    def test_it_turns_with_the_walker_when_locked_and_stays_above_the_ground(self):
        lab = self.start_scene(passes=0)
        lab.tab("Joints")
        lab.slide("Steering", 20)
        at_start = camera_to_body(lab)
        lab.run_for(1.5)
        chosen = camera_to_body(lab)
        self.assertGreater(np.abs(chosen - at_start).max(), 0.1)

        lab.flip("Lock to heading")
        self.assert_near(camera_to_body(lab), chosen, 0.02)
        heading = numbers(lab.text("Walker"))[-1]
        lab.run_for(1)
        self.assertNotEqual(numbers(lab.text("Walker"))[-1], heading)
        self.assert_near(camera_to_body(lab), chosen, 0.02)
        self.assertTrue(lab.saved_scene()["camera"]["lock_to_heading"])

        lab.tab("View")
        for name in "Elevation", "Pan up":
            lab.slide(name, lab.limits(name)[0])
        lab.tab("Joints")
        self.assertGreater(np.linalg.inv(lab.matrix("Matrix view"))[1, 3], 0)


class Plan(LabTest):
    def test_each_switch_draws_what_the_command_draws(self):
        lab = self.start_scene(commands=[{"t": 0, "speed": 2}])
        lab.step(114)
        lab.tab("Plan")
        before = lab.picture()
        for name in OVERLAYS:
            with self.subTest(name):
                lab.flip(name)
                after = lab.picture()
                self.assert_differ(after, before, 0.0002)
                before = after
        flags = "scene.json --overlay " + ",".join(OVERLAYS.values())
        self.assert_same(after, self.rendered(flags, after, 1.9))
