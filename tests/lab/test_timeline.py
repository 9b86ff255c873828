"""The timeline: scrubbing over a drive by hand, with the mouse and the keys, and branching."""
import pyatspi

from desktop import LabTest, numbers, wait_for


def frame(lab):
    return int(numbers(lab.text("Playhead frame"))[0])


def wait_for_frame(lab, wanted):
    wait_for(lambda: frame(lab) == wanted, f"frame {wanted}")


def seek(lab, seconds):
    lab.slide("Timeline", seconds)
    wait_for_frame(lab, round(seconds * 60))


class Timeline(LabTest):
    def test_scrubbing_shows_what_was_driven_and_driving_on_branches(self):
        lab = self.start_scene("human", passes=5)
        lab.slide("Speed", 1)
        seek(lab, 1.25)
        lab.slide("Steering", 30)
        seek(lab, 2.75)
        turned = lab.picture()
        self.assertEqual(lab.text("Playhead time"), "0:02.75")

        seek(lab, 1)
        self.assertEqual(lab.value("Steering"), 0)
        lab.press("Play")
        lab.wait_for_value("Steering", 30)
        self.assertTrue(lab.has_state("Play", pyatspi.STATE_PRESSED))
        seek(lab, 2.75)
        self.assertIn("Halted", lab.text("Time"))
        self.assert_same(lab.picture(), turned)

        seek(lab, 1)
        lab.slide("Speed", 0.5)
        seek(lab, 2.75)
        self.assertEqual((lab.value("Speed"), lab.value("Steering")), (0.5, 0))

        lab.click("Timeline", across=0.5)
        wait_for(lambda: abs(frame(lab) - 300) < 5, "a seek to the middle")
        middle = frame(lab)
        for key, frames in ("Left", -1), ("comma", -61), ("b", -62), ("period", -2):
            lab.keys(key)
            wait_for_frame(lab, middle + frames)
        lab.keys("Home")
        wait_for_frame(lab, 0)
        for button, wanted in ("Previous frame", 0), ("Next frame", 1):
            lab.press(button)
            wait_for_frame(lab, wanted)
