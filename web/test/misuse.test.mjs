import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { AmbleError, loadAmble } from "amble";

import { growMemory, loadWhole, near, play, refused, skeletonOf } from "./support.mjs";

const amble = await loadWhole();
const rig = amble.rig("human");

test("a refusal has the library's message and status", () => {
  const world = amble.world({ ground: amble.hills({ samples: 9 }) });
  const walker = world.add(rig);
  refused("invalid", /mech, human/, () => amble.rig("dragon"));
  refused("invalid", /stride/, () => walker.setStyle({ stride: 9 }));
  refused("invalid", /nan/i, () => world.step(NaN));
  refused("no-ground", /ground/, () => world.add(rig, { at: { x: 1000, z: 0 } }));
  refused("invalid", /"sped"; there are: speed, turn/, () => walker.command({ sped: 1 }));
  refused("invalid", /speed must be a number, not "1"/, () => walker.command({ speed: "1" }));
  refused("invalid", /one of auto, walk/, () => walker.setGait("skip"));
  refused("invalid", /no joint "tail"/, () => walker.angles("tail"));
  refused("invalid", /rig must be one of amble's rigs, not null/, () => world.add(null));
  refused("invalid", /has no "rig"/, () => world.add(rig, { rig: 8 }));
  // Room for so many events is a multiple of 4 GiB, which 32 bits would count as none.
  refused("out-of-memory", /out of memory/, () => amble.world({ maxEvents: 2 ** 29 }));
  refused("out-of-memory", /out of memory/, () =>
    world.poseBuffer(rig, { entries: new Int32Array(65536) }).write(new Array(1000).fill(walker)),
  );
});

test("a short or wrong array is refused", () => {
  const world = amble.world();
  const surface = { positions: [0, 0, 0], bones: [0, 0, 0, 0], weights: [1] };
  refused("invalid", /has 3 numbers, and needs 4/, () =>
    amble.grid({ columns: 2, rows: 2, heights: [0, 0, 0] }),
  );
  refused("invalid", /vertex/, () => amble.level({ positions: [0, 0, 0], indices: [0, 1, 2] }));
  refused("invalid", /transforms has 1/, () =>
    amble.rigFromSkeleton({ parents: [-1], transforms: [0] }),
  );
  refused("invalid", /weights has 1/, () => amble.rigFromSkeleton({ ...skeletonOf(rig), surface }));
  refused("invalid", /names/, () => amble.rigFromSkeleton({ ...skeletonOf(rig), names: ["hip"] }));
  refused("invalid", /0 inverse binds for 1/, () =>
    world.poseBuffer(rig, { space: "skinning", entries: [0], inverseBinds: [] }),
  );
});

test("what is in use cannot be disposed of, and what is disposed of cannot be used", () => {
  const [body, ground] = [amble.rig("mech"), amble.hills({ samples: 33 })];
  const world = amble.world({ ground });
  const [gone, kept] = [world.add(body), world.add(body)];
  const poses = world.poseBuffer(body);
  refused("invalid", /rig is still in use: dispose of its walker/, () => body.dispose());
  refused("invalid", /ground is still in use: dispose of its world/, () => ground.dispose());
  gone.dispose();
  gone.dispose();
  refused("stale", /walker/, () => gone.matrices);
  refused("stale", /walker/, () => poses.write([gone]));
  assert.deepEqual(world.walkers, [kept]);

  for (const thing of [world, ground, body]) thing.dispose();
  refused("stale", /walker/, () => kept.jump(1));
  refused("stale", /world/, () => world.step(0));
  refused("stale", /pose buffer/, () => poses.write([]));
  refused("stale", /ground/, () => ground.grid.heights);
  refused("stale", /rig/, () => amble.world().add(body));
});

test("objects of two worlds, or two instances, do not mix", async () => {
  const [one, other] = [amble.world(), amble.world()];
  one.add(rig);
  refused("invalid", /another world/, () => one.poseBuffer(rig).write([other.add(rig)]));
  const foreign = (await loadAmble()).rig("human");
  refused("invalid", /another call of loadAmble/, () => one.add(foreign));
});

test("the deepest skeleton fits the module's stack", () => {
  const { parents, transforms } = skeletonOf(rig);
  for (let depth = 0; depth < 1000; depth++) {
    parents.push(depth === 0 ? rig.head : parents.length - 1);
    transforms.push(0, 1e-4, 0, 0, 0, 0, 1, 1, 1, 1);
  }
  const walker = amble.world().add(amble.rigFromSkeleton({ parents, transforms }));
  assert.ok(walker.bones().every(Number.isFinite));
});

test("a height function's exception comes out as it is, and the walk goes on", () => {
  const failure = new RangeError("off the map");
  let height = () => 0;
  const world = amble.world({ ground: amble.heightFunction((x, z) => height(x, z)) });
  const walker = world.add(rig, { command: { speed: 1 } });
  play(world, 1);
  height = () => {
    throw failure;
  };
  for (const action of [
    () => play(world, 1),
    () => world.add(rig),
    () => world.ground.height(0, 0),
  ])
    assert.throws(action, (error) => error === failure);
  assert.deepEqual(world.walkers, [walker]);

  height = () => 0;
  play(world, 5);
  assert.ok(walker.state.position.z > 4 && walker.matrices.every(Number.isFinite));
});

test("a height function may ask other grounds, and nothing that would pull the rug", () => {
  const hills = amble.hills({ samples: 33 });
  let height = (x, z) => hills.height(x, z);
  const ground = amble.heightFunction((x, z) => height(x, z));
  const world = amble.world({ ground });
  const walker = world.add(rig);
  near(walker.state.position.y, hills.height(0, 0), 0.1);

  const ask = (answer) => () => {
    height = answer;
    return ground.height(0, 0);
  };
  refused(
    "invalid",
    /must not use a world/,
    ask(() => world.step(1)),
  );
  refused(
    "invalid",
    /must not use a world/,
    ask(() => world.dispose()),
  );
  refused(
    "invalid",
    /height must be a number or NaN, not undefined/,
    ask(() => {}),
  );
  refused(
    "limit",
    /nest/,
    ask((x, z) => ground.height(x, z)),
  );
  const growOnce = () => {
    height = () => 3;
    growMemory(amble);
    return 3;
  };
  assert.equal(ask(growOnce)(), 3);
});

test("a module that cannot be loaded says why", async () => {
  const bytes = readFileSync(new URL("../dist/amble.wasm", import.meta.url));
  for (const source of [bytes, new Response(bytes), await WebAssembly.compile(bytes)])
    assert.equal((await loadAmble(source)).version, amble.version);
  await assert.rejects(loadAmble("missing.wasm"), { name: "AmbleError", message: /missing.wasm/ });
  await assert.rejects(loadAmble(new Response("", { status: 404 })), { message: /404/ });
  await assert.rejects(loadAmble(bytes.subarray(0, 999)), { status: "system" });
  await assert.rejects(loadAmble(bytes.subarray(0, 8)), { message: /not one of amble's modules/ });
});

test("a module from another build is refused, as is the one file for the other", async () => {
  const read = (name) => readFileSync(new URL(`../dist/${name}`, import.meta.url));
  const stale = (name) => read(name).fill("0", read(name).length - 8); // its build comes last
  const refusal = (message) => ({ name: "AmbleError", status: "system", message });
  await assert.rejects(loadAmble(stale("amble.wasm")), refusal(/amble.wasm: .*another build/));
  await assert.rejects(loadAmble(read("extras.wasm")), refusal(/given is extras.wasm/));
  const fresh = await loadAmble();
  await assert.rejects(fresh.loadExtras(stale("extras.wasm")), refusal(/extras.wasm: .*another b/));
  refused("invalid", /loadExtras/, () => fresh.path([{ at: { x: 0, z: 1 } }]));
  await fresh.loadExtras();
  assert.equal(fresh.path([{ at: { x: 0, z: 1 } }]).points.length, 1);
});

test("advice names the package's options, and leaves the user's names alone", () => {
  const stick = { parents: [-1, 0], transforms: skeletonOf(rig).transforms.slice(0, 20) };
  refused("invalid", /name each leg's hip as a hint/, () => amble.rigFromSkeleton(stick));
  const giant = amble.rigFromSkeleton({ ...skeletonOf(rig), unit: 100 });
  assert.match(giant.findings.find((each) => each.isAboutSize).text, /the height option/);
  refused("invalid", /"--height"/, () => amble.rig("--height"));
});

// ---- Junk in every argument of every method, and in every field of those ----

const JUNK = [null, undefined, NaN, Infinity, -1, 0.5, 1e30, "x", true, 1n, [], {}, () => 0];

function* spoilt(value) {
  yield* JUNK;
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  for (const key of isPlain ? Object.keys(value).slice(0, 8) : [])
    for (const inner of spoilt(value[key]))
      yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: inner });
}

function soundCalls() {
  const ground = amble.hills({ samples: 17 });
  const world = amble.world({ ground });
  const walker = world.add(rig);
  const point = { x: 1, y: 9, z: 1 };
  const waypoints = [{ at: point, speed: 1, pause: 1 }];
  const surface = { positions: [0, 0, 0], bones: [0, 0, 0, 0], weights: [1, 0, 0, 0] };
  const legs = rig.legs.map((leg) => ({ hip: leg.joints[0], ankle: leg.foot }));
  const binds = { space: "skinning", entries: [0], inverseBinds: [rig.parts[0].matrix] };
  const makers = {
    rig: ["robot"],
    rigFromSkeleton: [{ name: "a", unit: 1, legs, surface, ...skeletonOf(rig) }],
    style: ["limp"],
    shape: ["box"],
    hills: [{ seed: 1, passes: 1, samples: 9, cell: 1 }],
    grid: [{ columns: 2, rows: 2, cellX: 1, heights: [0, 0, 0, 0] }],
    level: [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2], tags: [1] }],
    heightFunction: [() => 0],
    path: [waypoints],
    world: [{ ground, origin: point, maxEvents: 1 }],
  };
  const ofWorld = {
    add: [rig, { height: 1, at: point, heading: 1, command: { speed: 1 }, seed: 1, reaction: 0 }],
    step: [0.1],
    setOrigin: [point],
    setAvoidance: [true],
    poseBuffer: [rig, binds],
    restore: [world.snapshot(), [rig]],
  };
  const ofWalker = {
    bones: [],
    legStep: [0],
    marker: [rig.markers[0]?.name ?? ""],
    command: [{ speed: 1, turn: 1 }],
    jump: [0.1],
    shove: [{ x: 1, y: 0, z: 0 }],
    teleport: [point, 0],
    follow: [point, 0],
    route: [point],
    travel: [amble.path(waypoints), { speed: 1, facing: 0, offset: 0, flank: 0 }],
    keepTime: [1, 0],
    setStyle: [{ lean: 1 }],
    setGait: ["walk"],
    setLimits: [{ slope: 30 }],
    setDetail: ["half"],
    pose: [1, point, 0],
    aim: [point, { joint: "head", seconds: 0 }],
    release: [1, 0],
    angles: [1],
    setRecord: [walker.record],
  };
  return new Map([
    [amble, makers],
    [rig, { pace: [1], commandLimits: [1], cycle: [1, 1], findJoint: ["head"] }],
    [ground, { height: [0, 0, 9] }],
    [world.poseBuffer(rig), { write: [[walker]] }],
    [walker, ofWalker],
    [world, ofWorld],
  ]);
}

test("junk is refused with an AmbleError or taken, and no other walk is disturbed", async () => {
  const fresh = await loadAmble();
  const [witness, control] = [amble, fresh].map((instance) =>
    instance.world().add(instance.rig("mech"), { command: { speed: 2 } }),
  );
  let refusals = 0;
  for (const [target, calls] of soundCalls())
    for (const [method, sound] of Object.entries(calls))
      for (const values of [...spoilt(sound)].slice(JUNK.length))
        try {
          target[method](...values);
        } catch (error) {
          assert.ok(error instanceof AmbleError, `${method}: ${error.stack}`);
          refusals++;
        }
  assert.ok(refusals > 1500, `only ${refusals} were refused`);
  for (const { world } of [witness, control]) play(world, 2);
  assert.deepEqual(witness.matrices, control.matrices);
});
