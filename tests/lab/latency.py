"""Times the lab from a slider's change to changed pixels on the screen. It is not a test."""
import statistics
import time
from pathlib import Path

import numpy as np
import pyatspi

from desktop import Lab, numbers, wait_for, xdotool

WIDTH, HEIGHT = 1920, 1080  # of the X server, which keeps its screen in this file
SCREEN = np.memmap("Xvfb_screen0", np.uint32, "r")[-WIDTH * HEIGHT:].reshape(HEIGHT, WIDTH)
TRIALS = 21


def middle_line(lab, name):
    box = lab.find(name).queryComponent().getExtents(pyatspi.WINDOW_COORDS)
    return SCREEN[box.y + box.height // 2, box.x:box.x + box.width]


def median_milliseconds(lab, slider, values, watched):
    line, times = middle_line(lab, watched), []
    for trial in range(TRIALS):
        time.sleep(0.1 + trial % 7 * 0.013)  # so that trials fall all through a frame
        before, start = line.copy(), time.monotonic()
        lab.slide(slider, values[trial % 2])
        while (line == before).all():
            time.sleep(0.001)
        times.append(time.monotonic() - start)
    return round(1000 * statistics.median(times))


def measure(width, height):
    lab = Lab(Path.cwd())
    try:
        lab.attach()
        lab.tab("View")
        xdotool("windowsize", "--sync", lab.window, width, height)
        time.sleep(3)
        halted = median_milliseconds(lab, "Orbit", [30, 50], "3D view")
        lab.slide("Speed", 1)
        lab.press("Run Simulation")
        wait_for(lambda: lab.time() > 3, "a steady walk")
        running = median_milliseconds(lab, "Speed", [1.5, 1], "Speed")
        rate = numbers(lab.text("Frame rate"))[0]
        print(f"{width} x {height}: {rate:.0f} frames/s; a slider shows in {halted} ms halted "
              f"and {running} ms running")
    finally:
        lab.close()


measure(1280, 720)
measure(WIDTH, HEIGHT)
