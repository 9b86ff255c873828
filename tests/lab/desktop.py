"""Drives a real amble-lab window: through accessible names, and with real keys and clicks."""
import contextlib
import json
import os
import re
import subprocess
import tempfile
import time

import numpy as np
import pyatspi
from gi.repository import GLib
from PIL import Image

from harness import PATIENCE, CommandTest

LAB = os.environ["AMBLE_LAB"]

pyatspi.setTimeout(PATIENCE * 1000, PATIENCE * 1000)


def wait_for(condition, what):
    """Gives the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        if value := condition():
            return value
        time.sleep(0.03)
    raise AssertionError(f"gave up waiting for {what}")


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True,
                          text=True).stdout.strip()


def text_of(node):
    text = node.queryText()
    return text.getText(0, text.characterCount)


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", text)]


def read_picture(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def changed_share(a, b):
    """The share of pixels that differ clearly."""
    return float((np.abs(a - b).max(axis=2) > 12).mean())


class Lab:
    def __init__(self, folder, *arguments):
        self.folder = folder
        self.log = tempfile.TemporaryFile("w+")
        self.process = subprocess.Popen([LAB, *map(str, arguments)], cwd=folder, stderr=self.log)
        self.known = {}

    def attach(self):
        self.application = wait_for(self._find_application, "the lab's window")
        self.window = self.focus_window("amble lab$")
        self.full_height = wait_for(self.view_height, "the first layout")

    def _find_application(self):
        assert self.process.poll() is None, self.errors()
        for application in pyatspi.Registry.getDesktop(0):
            try:
                if application and application.get_process_id() == self.process.pid:
                    return application if application.childCount else None
            except GLib.Error:
                continue  # an earlier lab, on its way out

    def errors(self):
        self.log.seek(0)
        return self.log.read()

    def close(self):
        """Gives the exit status, and what was written to standard error."""
        self.process.terminate()
        return self.process.wait(PATIENCE), self.errors()

    def leave_by(self, button):
        action = self.find(button).queryAction()
        with contextlib.suppress(GLib.Error):  # it may be gone before it answers
            action.doAction(0)
        self.process.wait(PATIENCE)

    # ---- Accessible names ----

    def walk(self, node=None):
        for child in self.application if node is None else node:
            if child is not None:
                yield child
                yield from self.walk(child)

    def find(self, name):
        def look():
            if name not in self.known or self.known[name].name != name:
                self.known = {}
                for node in self.walk():
                    self.known.setdefault(node.name, node)
            return name in self.known
        wait_for(look, f"a control named {name}")
        return self.known[name]

    def shows(self, name):
        return any(node.name == name for node in self.walk())

    def press(self, name):
        action = self.find(name).queryAction()
        assert action.getName(0) in ("click", "toggle"), name
        assert action.doAction(0), f"{name} is disabled"

    def tab(self, name):
        self.press(f"{name} tab")
        self.known = {}  # so that nothing out of sight is operated
        # The matrix stack takes its room from the view only at the next frame.
        wait_for(lambda: (self.view_height() < self.full_height) == (name == "Joints"), "a layout")

    def view_height(self):
        return self.find("3D view").queryComponent().getExtents(pyatspi.WINDOW_COORDS).height

    def flip(self, name):
        before = self.has_state(name, pyatspi.STATE_CHECKED)
        self.press(name)
        wait_for(lambda: self.has_state(name, pyatspi.STATE_CHECKED) != before, f"{name} to flip")

    def has_state(self, name, state):
        node = self.find(name)
        node.clearCache()
        return node.getState().contains(state)

    def slide(self, name, value):
        self.find(name).queryValue().currentValue = value

    def value(self, name):
        return self.find(name).queryValue().currentValue

    def limits(self, name):
        slider = self.find(name).queryValue()
        return slider.minimumValue, slider.maximumValue

    def text(self, name):
        return text_of(self.find(name))

    def wait_for_text(self, name, part):
        wait_for(lambda: part in self.text(name), f"'{part}' in {name}")
        return self.text(name)

    def wait_for_value(self, name, value):
        wait_for(lambda: abs(self.value(name) - value) < 1e-3, f"{name} to be {value}")

    # ---- Keys and the mouse ----

    def focus_window(self, title):
        """There is no window manager to give a new window the keyboard."""
        window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", title),
                          f"a window called {title}").split()[-1]
        xdotool("windowfocus", "--sync", window)
        return window

    def keys(self, *keys):
        xdotool("key", *keys)

    def point_at(self, name, across=0.5, down=0.5):
        box = self.find(name).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
        xdotool("mousemove", "--window", self.window, int(box.x + across * box.width),
                int(box.y + down * box.height))

    def click(self, name, across=0.5, down=0.5):
        self.point_at(name, across, down)
        xdotool("click", 1)

    def drag_view(self, button, right, down):
        self.point_at("3D view")
        xdotool("mousedown", button, "mousemove_relative", "--", right, down, "mouseup", button)

    def right_click(self, across, down):
        self.point_at("3D view", across, down)
        xdotool("click", 3)

    def drag_between(self, start, end):
        self.point_at("3D view", *start)
        xdotool("mousedown", 1)
        self.point_at("3D view", *end)
        xdotool("mouseup", 1)

    def drop_from(self, title):
        """Drags from another window to the view."""
        source = self.focus_window(title)
        xdotool("mousemove", "--window", source, 100, 100, "mousedown", 1)
        for x in range(110, 700, 30):
            xdotool("mousemove", x, 150, "sleep", 0.05)
            self.time()  # answered only once the lab has caught up
        xdotool("mouseup", 1)

    def _focused_entry(self, dialog):
        for node in self.walk(dialog):
            node.clearCache()
            state = node.getState()
            if state.contains(pyatspi.STATE_EDITABLE) and state.contains(pyatspi.STATE_FOCUSED):
                return node

    def choose_file(self, title, path):
        """While it lists its folder, GTK's dialog may move the focus, or ignore Return."""
        self.focus_window(f"^{title}")

        def try_once():
            if not xdotool("search", "--onlyvisible", "--name", f"^{title}"):
                return True
            entry = self._focused_entry(self.application[self.application.childCount - 1])
            if entry is None:
                self.keys("ctrl+l")
            elif text_of(entry) != str(path):
                entry.queryEditableText().setTextContents(str(path))
            else:
                self.keys("Return")
            time.sleep(0.2)

        def closed():
            with contextlib.suppress(GLib.Error):  # it went while it was being read
                return try_once()
        wait_for(closed, "the file dialog to close")
        xdotool("windowfocus", self.window)

    # ---- What the lab makes ----

    def time(self):
        return numbers(self.text("Time"))[0]

    def run_for(self, seconds):
        until = self.time() + seconds
        self.press("Run Simulation")
        wait_for(lambda: self.time() >= until, f"{seconds} s to pass")
        self.press("Halt Simulation")

    def step(self, ticks):
        for _ in range(ticks):
            self.press("Step one frame")

    def pick(self, joint):
        """In the tree."""
        tree = self.find("Joint tree")
        tree.querySelection().selectChild([row.name for row in tree].index(joint))
        self.wait_for_text("Picked joint", joint)

    def pick_none(self):
        self.keys("Escape")
        self.wait_for_text("Picked joint", "None")

    def position_of(self, joint):
        self.pick(joint)
        return np.array(numbers(self.text("Joint position")))

    def matrix(self, name):
        return np.array(numbers(self.text(name))).reshape(4, 4)

    def picture(self, button="Save PPM"):
        pattern = "amble-*." + button[-3:].lower()
        before = set(self.folder.glob(pattern))
        self.press(button)
        (path,) = wait_for(lambda: set(self.folder.glob(pattern)) - before, "a new picture")
        return read_picture(path)

    def scene_files(self):
        return {(path, path.stat().st_mtime_ns) for path in self.folder.rglob("*.json")}

    def wait_for_save(self, before):
        """By the file, since the message is the same each time."""
        [(path, _)] = wait_for(lambda: self.scene_files() - before, "a scene to be saved")
        return path

    def save_as(self, name, added=""):
        before = self.scene_files()
        self.press("Save scene as")
        self.choose_file("Save the scene", name)
        path = self.wait_for_save(before)
        assert path == self.folder / (name + added)
        return path

    def saved_scene(self):
        """For a scene that has a file already."""
        before = self.scene_files()
        self.press("Save scene")
        return json.loads(self.wait_for_save(before).read_text())


class LabTest(CommandTest):
    def start(self, *arguments):
        lab = Lab(self.folder, *arguments)
        self.addCleanup(self.finish, lab)
        lab.attach()
        return lab

    def start_scene(self, rig="mech", passes=40, **walker):
        self.write_scene(duration=2, terrain={"seed": 3, "passes": passes},
                         walkers=[{"rig": rig, **walker}])
        return self.start("scene.json")

    def rendered(self, scene, like, seconds=0):
        """What the command draws of a scene, at the size of one of the lab's pictures."""
        height, width, _ = like.shape
        self.amble(f"render {scene} --time {seconds} --size {width}x{height} -o command.png")
        return read_picture(self.folder / "command.png")

    def finish(self, lab):
        status, errors = lab.close()
        lab.log.close()
        self.assertEqual(status, 0, errors)
        self.assertNotIn("CRITICAL", errors)

    def assert_near(self, a, b, tolerance):
        np.testing.assert_allclose(a, b, rtol=0, atol=tolerance)

    def assert_same(self, a, b):
        self.assertEqual(a.shape, b.shape)
        self.assertLess(changed_share(a, b), 0.0001)

    def assert_differ(self, a, b, share=0.001):
        self.assertGreater(changed_share(a, b), share)
