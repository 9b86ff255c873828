#!/usr/bin/python3
"""Draws the human's hip and knee against measured gait, as docs/images/gait-curves.svg.

Usage: scripts/plot-gait.py TABLE.csv

The table has a header, then rows of percent of the stride from heel strike, hip degrees and knee
degrees. It needs Debian's python3-numpy and python3-matplotlib, and build/amble.
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt  # type: ignore[import]
import numpy as np

ROOT = Path(__file__).resolve().parent.parent
SPEED = 1.325  # metres a second, as the people measured walked
FPS = 240
SETTLED = 4 * FPS  # frames before the stride that is drawn


def bake() -> tuple[dict[str, Any], bytes]:
    """The JSON and the buffer of a level walk."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "walk.glb"
        flags = f"--rig human --passes 0 --duration 7 --speed {SPEED} --fps {FPS}".split()
        subprocess.run([ROOT / "build/amble", "bake", *flags, "-o", path], check=True)
        data = path.read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20:][:length]), data[28:][length:]


def forward_swing(gltf: dict[str, Any], buffer: bytes, node: int) -> Any:
    """Degrees that a joint swings its limb forward on its parent, for each frame."""
    animation = gltf["animations"][0]
    wanted = {"node": node, "path": "rotation"}
    channel = next(each for each in animation["channels"] if each["target"] == wanted)
    accessor = gltf["accessors"][animation["samplers"][channel["sampler"]]["output"]]
    start = gltf["bufferViews"][accessor["bufferView"]].get("byteOffset", 0)
    start += accessor.get("byteOffset", 0)
    values = np.frombuffer(buffer, "<f4", 4 * accessor["count"], start)
    x, y, z, w = values.reshape(-1, 4).T
    return np.degrees(np.arctan2(-2 * (y * z + x * w), 1 - 2 * (x * x + z * z)))


def one_stride(hip: Any, knee: Any, percent: Any, measured_knee: Any) -> tuple[Any, Any]:
    """One stride of each curve, from the frame at which the knees agree best."""
    bent = knee[SETTLED:] > (knee.min() + knee.max()) / 2
    first, second = np.flatnonzero(bent[1:] & ~bent[:-1])[:2]

    def sampled(curve: Any, start: int) -> Any:
        return np.interp(start + (second - first) * percent / 100, np.arange(len(curve)), curve)

    starts = range(SETTLED, SETTLED + second - first)
    best = min(starts, key=lambda start: float(np.sum((sampled(knee, start) - measured_knee) ** 2)))
    return sampled(hip, best), sampled(knee, best)


def draw(axes: Any, name: str, percent: Any, measured: Any, walked: Any) -> None:
    error = np.sqrt(np.mean((walked - measured) ** 2))
    axes.plot(percent, measured, color="0.45", linestyle="--", label="Measured (Winter)")
    axes.plot(percent, walked, color="tab:orange", linewidth=2, label="amble")
    axes.set(title=f"{name}: {error:.1f}° RMS", xlabel="% of the stride", xlim=(0, 100))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.25)


def main(table: str) -> None:
    percent, measured_hip, measured_knee = np.loadtxt(table, delimiter=",", skiprows=1).T[:3]
    gltf, buffer = bake()
    joints = gltf["extras"]["amble"]["walkers"][0]["legs"][0]["joints"]
    hip, knee = forward_swing(gltf, buffer, joints[0]), -forward_swing(gltf, buffer, joints[1])
    hip, knee = one_stride(hip, knee, percent, measured_knee)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "amble"})
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
    # Studies measure the hip from different tilts of the pelvis, so only its shape compares.
    measured_hip, hip = measured_hip - measured_hip.mean(), hip - hip.mean()
    draw(left, "Hip flexion, less its mean", percent, measured_hip, hip)
    draw(right, "Knee flexion", percent, measured_knee, knee)
    left.set_ylabel("degrees")
    right.legend(frameon=False, loc="upper left")
    figure.savefig(ROOT / "docs/images/gait-curves.svg", metadata={"Date": None})


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
