"""Takes the manual's pictures of the lab, into the folder that is named. It is not a test."""
import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from desktop import Lab, wait_for, xdotool

WIDTH, HEIGHT = 1280, 720  # of the X server, which keeps its screen in this file
SCREEN = np.memmap("Xvfb_screen0", np.uint8, "r")[-WIDTH * HEIGHT * 4:]
STILL_SECONDS = 4  # by when a draft has been drawn again in full
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def seek(lab, seconds):
    lab.slide("Timeline", seconds)
    wait_for(lambda: abs(lab.time() - seconds) < 0.01, f"{seconds} s")


def look_back(lab, seconds):
    """Plays further first, so that the timeline has something on both sides of the playhead."""
    seek(lab, seconds + 2.5)
    seek(lab, seconds)


def show_drive(lab):
    lab.slide("Speed", 2)
    seek(lab, 1.5)
    lab.slide("Steering", -8)
    seek(lab, 3)
    lab.slide("Torso twist", 22)
    lab.tab("Plan")
    for overlay in "Paths and trails", "Footprints", "Footfall chart":
        lab.flip(overlay)
    lab.tab("Pose")
    look_back(lab, 4.4)


def show_rig(lab):
    lab.slide("Speed", 0.8)
    lab.tab("Rig")
    look_back(lab, 2.1)


def show_gait(lab):
    lab.slide("Speed", 0.8)
    lab.tab("Gait")
    look_back(lab, 5.4)


def show_path(lab):
    lab.press("Click to draw")
    for _ in range(3):
        lab.press("Next point")
    look_back(lab, 6.5)


def show_joints(lab):
    lab.tab("Joints")
    lab.pick("shoulder.L")
    lab.slide("Angle Z", 70)


PATH = [[0, 3], [-3.5, 2], {"at": [-4, -2], "pause": 2}, [-1, -5], [3, -3]]
PICTURES = {
    "lab": (show_drive, {"walkers": [{"rig": "mech"}]}),
    "lab-rig": (show_rig, {"walkers": [{"rig": "strider.json"}]}),
    "lab-gait": (show_gait, {"terrain": {"kind": "course"}, "walkers": [{"rig": "quadruped"}],
                             "camera": {"azimuth": 110, "elevation": 18, "zoom": 0.9}}),
    "lab-path": (show_path, {"duration": 20, "walkers": [{"rig": "human", "path": PATH}],
                             "camera": {"azimuth": 0, "elevation": 42, "zoom": 0.25,
                                        "pan": [0.9, 0.9]}}),
    "lab-joints": (show_joints, {"walkers": [{"rig": "robot"}]}),
}


def still_screen():
    while True:
        before = SCREEN.tobytes()
        time.sleep(STILL_SECONDS)
        if SCREEN.tobytes() == before:
            return Image.frombytes("RGB", (WIDTH, HEIGHT), before, "raw", "BGRX")


def take(path, show, scene):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(EXAMPLES / "strider.json", folder)
        Path(folder, "walk.json").write_text(json.dumps({"version": 1} | scene))
        lab = Lab(Path(folder), "walk.json")
        try:
            lab.attach()
            xdotool("mousemove", WIDTH - 1, HEIGHT - 1)
            show(lab)
            screen = still_screen()
        finally:
            lab.close()
    screen.quantize(method=Image.Quantize.LIBIMAGEQUANT).save(path, optimize=True)
    print(path)


for name, (show, scene) in PICTURES.items():
    take(Path(sys.argv[1], f"{name}.png"), show, scene)
