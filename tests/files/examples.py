"""Small scenes and rig files that between them have every field, each with where to vary it."""


def scene(**fields):
    return {"walkers": []} | fields, tuple(fields)


def walker(**fields):
    return {"walkers": [{"rig": "human"} | fields]}, ("walkers", 0)


def group(**fields):
    return walker(group=fields)[0], ("walkers", 0, "group")


def command(**fields):
    return walker(commands=[{"t": 1} | fields])[0], ("walkers", 0, "commands", 0)


STYLE = {"preset": "sneak", "stride": 1, "step_height": 1, "stance_width": 1, "crouch": 0.1,
         "bounce": 1, "sway": 1, "lean": 1, "arm_swing": 1, "asymmetry": 0, "idle": 1}
POINT = [1, 2, 3]
SCENES = [
    ({"$schema": "scene.schema.json", "version": 1, "duration": 2, "avoidance": True,
      "packages": ["parts"], "walkers": []}, ()),
    scene(terrain="stairs"),
    scene(terrain={"seed": 3, "passes": 2, "samples": 9, "cell": 1}),
    scene(terrain={"kind": "stairs", "scale": 1, "rise": 0.2, "tread": 0.3, "count": 4}),
    scene(terrain={"kind": "ramp", "slope": 9, "length": 2}),
    scene(terrain={"kind": "course", "platform": False}),
    scene(terrain={"file": "a.r16", "cell": [1, 2], "range": [0, 9], "height_scale": 2,
                   "smooth": 1, "window": [1, 1, 4, 4], "step": 2, "columns": 8}),
    scene(terrain={"file": "a.obj", "cell": 2, "up": "z", "scale": 2}),
    scene(platforms=[{"size": POINT, "at": POINT, "to": POINT, "seconds": 2, "wait": 1,
                      "heading": 9, "turn": 9}]),
    scene(camera={"mode": "orbit", "orbit_rate": 9, "field_of_view": 30, "focus": "terrain",
                  "azimuth": 9, "elevation": 9, "zoom": 2, "pan": [1, 1], "lock_to_heading": True}),
    scene(camera={"at": POINT, "look_at": POINT}),
    scene(light={"azimuth": 9, "elevation": 9, "sun": 1, "ambient": 1}),
    walker(height=2, at=POINT, heading=9, seed=2, gait="run", style="limp", commands=[]),
    walker(style=STYLE),
    walker(limits={"step_up": 1, "drop": 1, "slope": 9}),
    walker(path=[[1, 2], {"at": POINT, "speed": 1, "pause": 1}], speed=1),
    walker(goal=[1, 2], arrive=9, facing=9),
    group(count=4, layout="rows", spacing=2, columns=2, face="out"),
    group(count=4, layout="rings", radius=3),
    group(count=4, in_step=True, cadence=99, vary={"size": 0.1, "style": 0.5, "phase": 0.5}),
    group(count=4, mix=[{"rig": "mech", "share": 0.5, "height": 2, "style": "heavy"}]),
    group(matrices=[[[1, 0, 0, 2], [0, 1, 0, 0], [0, 0, 1, 3]]]),
    group(matrices=[[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2, 0, 3, 1]]),
    command(speed=1, turn=9, strafe=1),
    command(gait="run"),
    command(style="march"),
    command(go={"goal": [1, 2], "speed": 1, "facing": 9}),
    command(jump={"height": 1}),
    command(shove={"velocity": [1, 0, 1]}),
    command(teleport={"at": [1, 2], "heading": 9}),
    command(reach={"leg": 1, "target": POINT, "seconds": 1}),
    command(disable={"leg": 1}),
    command(restore={"leg": 1}),
    command(pose={"joint": "head", "angles": POINT, "seconds": 1}),
    command(aim={"joint": "head", "target": POINT, "seconds": 1}),
    command(look={"target": POINT, "seconds": 1}),
    command(release={"joint": "head", "seconds": 1}),
    command(edit={"joint": "head", "translation": POINT, "rotation": POINT, "scale": POINT}),
]


def body(**fields):
    return {"body": {"joint": "trunk"}} | fields


def node(**fields):
    return {"body": {"joint": "trunk", "children": [fields]}}, ("body", "children", 0)


def model(**fields):
    return {"model": "person.gltf"} | fields


RIG_FILES = [
    (body(**{"$schema": "rig.schema.json"}, version=1, name="a", note="b", height=2), ()),
    (body(style=STYLE), ("style",)),
    ({"body": {"joint": "trunk", "material": "paint"},
      "materials": {"paint": {"color": [1, 0.5, 0], "metallic": 1, "roughness": 0.5, "glow": 0}}},
     ("materials",)),
    ({"body": {"joint": "trunk", "use": "fin"}, "templates": {"fin": [{"marker": "tip"}]}},
     ("templates",)),
    node(joint="a", role="knee", limits=[0, 90]),
    node(joint="a", kind="hinge", axis=[0, 1, 0]),
    node(joint="a", limits={"x": [-9, 9], "y": [-9, 9], "z": [-9, 9]}),
    node(shape="box", size=POINT, material="#ff8800", scale=2),
    node(shape="sphere", size=1, scale=POINT),
    node(marker="m", at=POINT, rotate=POINT, mirror=True, prefix="p", note="n", children=[]),
    (model(packages=["parts"], up="+y", forward="Z", keep_pose=True, crouch=0.1), ()),
    (model(legs=[{"hip": "thigh.L", "ankle": "foot.L", "toe": "toe.L", "foot": "control",
                  "knee": "forward", "stance": [0.1, 0, 0], "note": "n"}, {"hip": "thigh.R"}]),
     ("legs",)),
    (model(bones=[{"bone": 4, "role": "head", "limits": [-9, 9], "note": "n"}]), ("bones",)),
]
