"""Small bodies and levels as files, for the tests of rig files, of inspect and of the lab."""

import json


def person(scale=1, fingers=0, rename=lambda name: name):
    """A bare glTF skeleton, 1.7 units tall before `scale`, with its knees a little bent."""
    nodes = []

    def add(parent, name, *offset):
        nodes.append({"translation": [scale * each for each in offset]})
        if rename(name):
            nodes[-1]["name"] = rename(name)
        if parent is not None:
            nodes[parent].setdefault("children", []).append(len(nodes) - 1)
        return len(nodes) - 1

    hips = add(None, "hips", 0, 0.95, 0)
    chest = add(add(hips, "spine", 0, 0.15, 0), "chest", 0, 0.2, 0)
    add(add(add(chest, "neck", 0, 0.15, 0), "head", 0, 0.1, 0), "crown", 0, 0.15, 0)
    for side, x in ("L", 1), ("R", -1):
        shin = add(add(hips, f"thigh.{side}", 0.1 * x, -0.03, 0), f"shin.{side}", 0, -0.42, 0.03)
        add(add(shin, f"foot.{side}", 0, -0.42, -0.03), f"toe.{side}", 0, -0.08, 0.14)
        arm = add(chest, f"arm.{side}", 0.2 * x, 0.1, 0)
        hand = add(add(arm, f"forearm.{side}", 0.28 * x, 0, 0), f"hand.{side}", 0.25 * x, 0, 0)
        for finger in range(fingers):
            joint = hand
            for link in range(3):
                joint = add(joint, f"finger{finger}_{link}.{side}", 0.03 * x, 0, 0.001 * finger)
    return json.dumps({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
                       "nodes": nodes, "skins": [{"joints": list(range(len(nodes)))}]})


def dog():
    """A URDF of four straight legs whose knees bend either way, and a mast that slides."""
    def link(name, shape, at="0 0 0"):
        return (f'<link name="{name}"><inertial><mass value="1"/></inertial><visual>'
                f'<origin xyz="{at}"/><geometry>{shape}</geometry></visual></link>')

    def joint(kind, parent, child, at, axis="0 1 0", low=-2.5, high=2.5):
        return (f'<joint name="{child}_joint" type="{kind}"><parent link="{parent}"/>'
                f'<child link="{child}"/><origin xyz="{at}"/><axis xyz="{axis}"/>'
                f'<limit lower="{low}" upper="{high}" velocity="20" effort="1"/></joint>')

    bar = '<box size="0.03 0.03 0.16"/>'
    items = [link("base", '<box size="0.5 0.2 0.1"/>'),
             link("mast", '<mesh filename="package://dog_parts/mast.obj"/>'),
             joint("prismatic", "base", "mast", "0 0 0.1", "0 0 1", 0, 0.25)]
    for leg, x, y in ("fl", 0.2, 0.1), ("fr", 0.2, -0.1), ("hl", -0.2, 0.1), ("hr", -0.2, -0.1):
        items += [link(f"{leg}_hip", '<sphere radius="0.03"/>'),
                  link(f"{leg}_thigh", bar, "0 0 -0.1"), link(f"{leg}_shin", bar, "0 0 -0.08"),
                  link(f"{leg}_foot", '<sphere radius="0.025"/>'),
                  joint("revolute", "base", f"{leg}_hip", f"{x} {y} 0", "1 0 0", -0.8, 0.8),
                  joint("revolute", f"{leg}_hip", f"{leg}_thigh", f"0 {y / 2} 0"),
                  joint("revolute", f"{leg}_thigh", f"{leg}_shin", "0 0 -0.2"),
                  joint("fixed", f"{leg}_shin", f"{leg}_foot", "0 0 -0.2")]
    return '<robot name="dog">\n' + "\n".join(items) + "\n</robot>\n"


def hall():
    """An OBJ of a floor at height 2, with a roof 10 m above it."""
    corners = [(-20, -20), (-20, 20), (20, 20), (20, -20)]
    vertices = "".join(f"v {x} {y} {z}\n" for y in (2, 12) for x, z in corners)
    return vertices + "f 1 2 3 4\nf 8 7 6 5\n"
