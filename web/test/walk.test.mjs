import assert from "node:assert/strict";
import { test } from "node:test";

import { growMemory, loadWhole, near, play, refused, skeletonOf } from "./support.mjs";

const amble = await loadWhole();
const human = amble.rig("human");

function stroll(ground, options = {}) {
  const world = amble.world({ ground });
  return { world, walker: world.add(human, { command: { speed: 1 }, ...options }) };
}

test("a rig tells its joints, legs and parts", () => {
  const robot = amble.rig("robot");
  const knee = robot.joints[robot.legs[0].joints[1]];
  assert.deepEqual([knee.role, knee.kind, knee.leg], ["knee", "hinge", 0]);
  assert.ok(knee.low.x < knee.high.x);
  assert.equal(robot.joints[robot.findJoint(knee.name)], knee);
  assert.deepEqual(amble.rig("hexapod").gaits, ["auto", "wave", "ripple", "tripod", "crawl"]);
  assert.ok(robot.pace() < robot.commandLimits().speed && robot.pace(10) > robot.pace());
  for (const part of robot.parts) {
    const { vertices, indices } = amble.shape(part.shape);
    assert.equal(Math.max(...indices), vertices.length / 6 - 1);
    near(Math.hypot(...vertices.subarray(3, 6)), 1, 1e-5);
    assert.ok(part.material.roughness > 0 && part.joint < robot.joints.length);
  }
});

test("a walker goes where it is told, and reports its footfalls", () => {
  const { world, walker } = stroll(undefined, { heading: 90 });
  const footfalls = [];
  play(world, 5, () => footfalls.push(...world.events().filter((e) => e.kind === "footfall")));
  near(walker.state.position.x, 4.6, 0.4);
  near(walker.matrices[3], walker.state.position.x, 0.1);
  assert.ok(footfalls.length > 5);
  assert.ok(footfalls.every((e, i) => e.walker === walker && e.leg !== footfalls[i - 1]?.leg));
  walker.command({});
  play(world, 3);
  assert.ok(walker.state.standing && walker.legStep(0).planted);
});

test("styles, gaits, limits and poses are set and read back", () => {
  const { world, walker } = stroll();
  walker.setStyle("sneak");
  assert.deepEqual(walker.style, amble.style("sneak"));
  walker.setStyle({ lean: 10 });
  assert.deepEqual(walker.style, { ...amble.style("natural"), lean: 10 });
  const limits = walker.limits;
  walker.setLimits({ slope: 20, drop: undefined });
  near(walker.limits.slope, 20, 1e-3);
  near(walker.limits.drop, limits.drop, 1e-6);
  walker.setGait("run");
  walker.command({ speed: 3 });
  walker.pose("head", { x: 0, y: 30, z: 0 });
  play(world, 3);
  assert.equal(walker.state.gait, "run");
  near(walker.angles(human.head).y, 30, 0.01);
  walker.release();
  assert.ok(Math.abs(walker.angles("head").y) < 15);
});

test("a grid, a level and a height function of one slope are walked alike", () => {
  const grounds = [
    amble.grid({ columns: 2, rows: 2, cellX: 20, cellZ: 20, heights: [-2, -2, 2, 2] }),
    amble.level({ positions: [-30, -2, -10, 30, -2, -10, 0, 4, 20], tags: [7] }),
    amble.heightFunction((x, z) => z / 5),
  ];
  for (const ground of grounds) {
    near(ground.height(1, 5), 1, 1e-3);
    const { world, walker } = stroll(ground);
    const events = [];
    play(world, 4, () => events.push(...world.events()));
    const { place, normal, tag } = events.findLast(({ kind }) => kind === "footfall");
    near(place.y, place.z / 5, 0.01);
    near(normal.z / normal.y, -0.2, 0.01);
    near(walker.state.position.z, 3.5, 0.5);
    assert.equal(tag, ground === grounds[1] ? 7 : 0);
  }
});

test("a height function's steps are climbed, and its holes are not entered", () => {
  const stairs = (x, z) => (z > 6 ? NaN : 0.15 * Math.min(Math.max(Math.floor(z / 0.4), 0), 6));
  const { world, walker } = stroll(amble.heightFunction(stairs), { at: { x: 0, z: -1 } });
  play(world, 12);
  near(walker.state.position.y, 0.9, 0.01);
  assert.ok(walker.state.blocked && walker.state.position.z < 6);
});

test("a path is travelled, and may go once the trip has ended", () => {
  const { world, walker } = stroll();
  const path = amble.path([{ at: { x: 0, z: 2 } }, { at: { x: 2, z: 2 } }]);
  walker.travel(path, { facing: 180 });
  refused("invalid", /path is still in use/, () => path.dispose());
  play(world, 10);
  assert.equal(walker.trip.phase, "arrived");
  near(walker.state.position.x, 2, 0.1);
  path.dispose();
});

test("hints reach the search for legs", () => {
  const legs = human.legs.map((leg) => ({ hip: leg.joints[0] }));
  const forward = { x: 0, y: 0, z: -1 };
  const names = human.bones.map((bone) => `é${bone.name}`);
  const rig = amble.rigFromSkeleton({ ...skeletonOf(human), names, legs, forward, unit: 2 });
  near(rig.forward.z, -1, 1e-6);
  assert.ok(rig.legLength > 1.8 * human.legLength);
  assert.ok(rig.findJoint(names[legs[0].hip]) > 0);
});

test("a crowd's poses are packed for instancing, at any detail", () => {
  const world = amble.world();
  const walkers = Array.from({ length: 1000 }, (_, i) =>
    world.add(human, { at: { x: i, z: 0 }, command: { speed: 1 }, seed: i }),
  );
  walkers[1].setDetail("none");
  const still = walkers[1].matrices.slice();
  play(world, 1);
  const joints = world.poseBuffer(human);
  const floats = joints.write(walkers);
  assert.deepEqual(floats.subarray(999 * joints.stride), walkers[999].matrices);
  assert.deepEqual(floats.subarray(joints.stride, 2 * joints.stride), still);
  assert.equal(joints.write(walkers), floats);

  const parts = world.poseBuffer(human, {
    space: "skinning",
    layout: "columns-4x4",
    entries: human.parts.map((part) => part.joint),
    inverseBinds: human.parts.map((part) => part.matrix),
  });
  assert.equal(parts.stride, 16 * human.parts.length);
  const last = parts.write([walkers[500]]).subarray(-4);
  near(last[0], 500, 1);
  assert.equal(last[3], 1);
  world.dispose();
});

test("views are not copies, and are right again after the memory grows", () => {
  const ground = amble.hills({ samples: 33 });
  const { world, walker } = stroll(ground);
  const poses = world.poseBuffer(human);
  const read = () => [walker.matrices, walker.bones(), poses.write([walker]), ground.grid.heights];
  const views = read();
  const first = views[0].slice();
  play(world, 1);
  assert.notDeepEqual(views[0], first);
  read().forEach((view, i) => assert.equal(view, views[i]));

  const copies = read().map((view) => view.slice());
  growMemory(amble);
  assert.deepEqual(read(), copies);
});

test("one of the module's own views may be handed back to it", async () => {
  const fresh = await loadWhole();
  const { columns, rows, heights } = fresh.hills({ samples: 900, passes: 1 }).grid;
  const expected = heights.slice();
  assert.deepEqual(fresh.grid({ columns, rows, heights }).grid.heights, expected);
});

test("what is disposed of is freed", async () => {
  const fresh = await loadWhole();
  const round = () => {
    const [rig, ground] = [fresh.rig("robot"), fresh.heightFunction(() => 0)];
    const world = fresh.world({ ground });
    const walkers = Array.from({ length: 20 }, () => world.add(rig));
    for (const walker of walkers) walker.bones();
    world.poseBuffer(rig).write(walkers);
    assert.throws(() => fresh.rigFromSkeleton({ parents: [5], transforms: new Float32Array(10) }));
    for (const thing of [world, ground, rig]) thing.dispose();
  };
  for (let i = 0; i < 3; i++) round();
  const bytes = fresh.memoryBytes;
  for (let i = 0; i < 60; i++) round();
  assert.equal(fresh.memoryBytes, bytes);
});
