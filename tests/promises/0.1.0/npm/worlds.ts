import type * as A from "amble";

import { is, isAt, near, play, refuses, translationOf, within } from "./checks.js";

const KINDS: A.WalkerEvent["kind"][] = ["footfall", "lift-off", "blocked", "jumped", "landed"];

function making(amble: A.Amble, rig: A.Rig): void {
  const ground = amble.hills({ passes: 0, samples: 9 });
  const options: A.WorldOptions = { ground, origin: { x: 1, y: 0, z: 0 }, maxEvents: 1 };
  const world: A.World = amble.world(options);
  const borrowed: A.Ground | undefined = world.ground;
  is(borrowed === ground, true);
  const walker = world.add(rig, { command: { speed: 1 } });
  near(translationOf(walker.matrices.slice(0, 12)).x, -1, 0.1);
  world.setOrigin({ x: 0, y: 0, z: 2 });
  isAt(world.origin, 0, 0, 2);
  world.step(2);
  near(world.time, 2);
  within(world.eventsLost, 1, 100);
  refuses("no-ground", () => world.add(rig, { at: { x: 100, z: 0 } }));
  refuses("limit", () => world.add(rig, { height: 1e6 }));
  refuses("invalid", () => ground.dispose());
  world.dispose();
  is(world.disposed && walker.disposed, true);
}

function events(amble: A.Amble, rig: A.Rig): void {
  const ground = amble.level({ positions: [-9, 1, -9, 9, 1, -9, 0, 1, 9], tags: [7] });
  const world = amble.world({ ground });
  const walker = world.add(rig, { command: { speed: 1 } });
  world.step(3);
  const events: A.WalkerEvent[] = world.events();
  const last = events.filter((event) => event.kind === "footfall").slice(-1)[0];
  is(KINDS.includes(last.kind), true);
  is(last.walker === walker, true);
  within(last.time, 2, 3);
  within(last.leg, 0, 1);
  isAt(last.place, 0, 1, 2.5, 0.9);
  isAt(last.normal, 0, 1, 0);
  near(last.speed, 1, 0.5);
  is(last.tag, 7);
}

function avoidance(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world({});
  const [one, other] = [world.add(rig), world.add(rig, { at: { x: 0.1, z: 0 } })];
  world.setAvoidance(true);
  play(world, 4);
  const [a, b] = [one.state.position, other.state.position];
  within(Math.hypot(a.x - b.x, a.z - b.z), one.radius, 5);
}

function poses(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walkers: readonly A.Walker[] = [world.add(rig), world.add(rig, { at: { x: 5, z: 0 } })];
  const plain: A.PoseBuffer = world.poseBuffer(rig);
  is(plain.rig === rig, true);
  is(plain.stride, 12 * rig.joints.length);
  const floats: Float32Array = plain.write(walkers);
  near(floats[plain.stride + 3], 5, 0.1);
  plain.dispose();
  is(plain.disposed, true);

  const inverseBinds: readonly A.Matrix[] = [Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0)];
  const layouts: [A.PoseBufferOptions, number][] = [
    [{}, 3],
    [{ space: "world", layout: "rows-3x4", entries: Int32Array.of(0) }, 3],
    [{ space: "local", layout: "columns-4x4" }, 12],
    [{ space: "skinning", ofBones: true, entries: [0], inverseBinds }, 3],
  ];
  for (const [options, x] of layouts) {
    const buffer = world.poseBuffer(rig, options);
    near(buffer.write(walkers)[buffer.stride + x], 5, 0.1);
  }
}

function snapshots(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walker = world.add(rig, { command: { speed: 1 } });
  const snapshot: Uint8Array = world.snapshot();
  play(world, 1);
  world.restore(snapshot);
  isAt(walker.state.position, 0, 0, 0);
  const other = amble.world();
  const rigs: readonly A.Rig[] = [rig];
  other.restore(snapshot, rigs);
  const [twin]: A.Walker[] = other.walkers;
  const id: bigint = twin.id;
  is(id === walker.id, true);
}

export function worlds(amble: A.Amble): void {
  const rig = amble.rig("human");
  for (const part of [making, events, avoidance, poses, snapshots]) part(amble, rig);
}
