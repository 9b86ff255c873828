"""Makes URDF robots for tests, and reads their limits and their baked trajectories back."""

import csv
import math
import xml.etree.ElementTree as ElementTree

import numpy as np


class Robot:
    """Every link has a mass at its origin, unless it is given a centre."""

    def __init__(self, trunk, center="0 0 0", speed=20):
        self.speed = speed
        self.parts = []
        self.link("trunk", f'<box size="{trunk}"/>', mass=8, center=center)

    def link(self, name, shape=None, at="0 0 0", mass=0.3, center="0 0 0"):
        visual = f'<visual><origin xyz="{at}"/><geometry>{shape}</geometry></visual>'
        self.parts.append(
            f'<link name="{name}"><inertial><origin xyz="{center}"/><mass value="{mass}"/>'
            '<inertia ixx="0.01" iyy="0.01" izz="0.01" ixy="0" ixz="0" iyz="0"/></inertial>'
            f'{visual if shape else ""}</link>')

    def hang(self, name, parent, xyz, axis=None, limits=None, kind=None, rpy="0 0 0", extra="",
             **link):
        """Adds a link, and the joint that moves it."""
        kind = kind or ("revolute" if limits else "continuous" if axis else "fixed")
        ends = f'lower="{limits[0]}" upper="{limits[1]}"' if limits else ""
        if axis:
            extra += f'<axis xyz="{axis}"/><limit {ends} effort="10" velocity="{self.speed}"/>'
        self.link(name, **link)
        self.parts.append(
            f'<joint name="{name}_joint" type="{kind}"><parent link="{parent}"/>'
            f'<child link="{name}"/><origin xyz="{xyz}" rpy="{rpy}"/>{extra}</joint>')

    def text(self):
        return '<robot name="made">\n' + "\n".join(self.parts) + "\n</robot>\n"


def rod(length):
    return {"shape": f'<cylinder radius="0.012" length="{length}"/>', "at": f"0 0 {-length / 2}"}


def dog(speed=20, center="0 0 0"):
    """Its zero pose is outside its knees' limits. A rotor mimics each knee, and a mast slides."""
    robot = Robot("0.5 0.16 0.1", center, speed)
    for name, x, y in [("FL", 1, 1), ("FR", 1, -1), ("RL", -1, 1), ("RR", -1, -1)]:
        robot.hang(f"{name}_hip", "trunk", f"{0.22 * x} {0.06 * y} 0", "1 0 0", (-0.8, 0.8))
        robot.hang(f"{name}_thigh", f"{name}_hip", f"0 {0.08 * y} 0", "0 1 0", **rod(0.22))
        robot.hang(f"{name}_calf", f"{name}_thigh", "0 0 -0.22", "0 1 0", (-2.7, -0.7), **rod(0.2))
        robot.hang(f"{name}_foot", f"{name}_calf", "0 0 -0.22", shape='<sphere radius="0.022"/>',
                   mass=0.05)
        robot.hang(f"{name}_rotor", f"{name}_thigh", "0 0 0", "0 1 0", extra=(
            f'<mimic joint="{name}_calf_joint" multiplier="-0.5" offset="0.25"/>'))
    robot.hang("mast", "trunk", "0 0 0.05", "0 0 1", (0.02, 0.1), kind="prismatic")
    return robot.text()


def biped():
    robot = Robot("0.15 0.25 0.3")
    for name, y in [("left", 1), ("right", -1)]:
        robot.hang(f"{name}_yaw", "trunk", f"0 {0.1 * y} -0.15", "0 0 1", (-0.6, 0.6))
        robot.hang(f"{name}_roll", f"{name}_yaw", "0 0 -0.04", "1 0 0", (-0.5, 0.5))
        robot.hang(f"{name}_thigh", f"{name}_roll", "0 0 0", "0 1 0", (-2, 1), **rod(0.38))
        robot.hang(f"{name}_shin", f"{name}_thigh", "0 0 -0.38", "0 1 0", (0, 2.4), **rod(0.38))
        robot.hang(f"{name}_ankle", f"{name}_shin", "0 0 -0.38", "0 1 0", (-0.9, 0.8))
        robot.hang(f"{name}_foot", f"{name}_ankle", "0 0 0", "1 0 0", (-0.5, 0.5),
                   shape='<box size="0.22 0.09 0.03"/>', at="0.04 0 -0.05")
    return robot.text()


def insect():
    """Its legs lie in turned frames, and have no link at their tips."""
    robot = Robot("0.3 0.14 0.04")
    for index, degrees in enumerate([45, 90, 135, -135, -90, -45]):
        turn = math.radians(degrees)
        place = f"{0.17 * math.cos(turn)} {0.1 * math.sin(turn)} 0"
        robot.hang(f"coxa{index}", "trunk", place, "0 0 1", (-1, 1), rpy=f"0 0 {turn}")
        robot.hang(f"femur{index}", f"coxa{index}", "0.05 0 0", "0 1 0", (-1.5, 1.5),
                   shape='<box size="0.09 0.02 0.02"/>', at="0.045 0 0")
        robot.hang(f"tibia{index}", f"femur{index}", "0.09 0 0", "0 1 0", (-1.3, 1.3), **rod(0.15))
    return robot.text()


def read_table(path):
    """Each column of a CSV, by its heading."""
    with open(path, newline="", encoding="utf-8") as file:
        header, *rows = csv.reader(file)
    return dict(zip(header, np.array(rows, dtype=float).T))


def points(table, prefix):
    return np.stack([table[prefix + axis] for axis in "xyz"], axis=1)


def feet_of(table):
    return [name.removesuffix(".contact") for name in table if name.endswith(".contact")]


def movable_joints(urdf):
    return [joint for joint in ElementTree.parse(urdf).getroot().findall("joint")
            if joint.get("type") != "fixed"]


def breaches(urdf, table):
    """A sentence for each limit or mimic of the URDF that a trajectory does not keep to."""
    found = []
    for joint in movable_joints(urdf):
        name, limit, mimic = joint.get("name"), joint.find("limit"), joint.find("mimic")
        positions = table[name]
        if joint.get("type") != "continuous" and not (
                float(limit.get("lower", 0)) <= positions.min()
                and positions.max() <= float(limit.get("upper", 0))):
            found.append(f"{name} goes from {positions.min()} to {positions.max()}")
        speed = max(np.abs(np.diff(positions) / np.diff(table["time"])).max(),
                    np.abs(table[name + ".velocity"]).max())
        if limit is not None and 0 < float(limit.get("velocity", 0)) < speed:
            found.append(f"{name} moves at {speed:.2f}, past {limit.get('velocity')}")
        if mimic is not None:
            wanted = (table[mimic.get("joint")] * float(mimic.get("multiplier", 1))
                      + float(mimic.get("offset", 0)))
            if np.abs(positions - wanted).max() > 1e-4:
                found.append(f"{name} does not mimic {mimic.get('joint')}")
    return found
