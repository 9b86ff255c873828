// The shipped module against the native library: tests/web/twin.c is the same walk in C.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { loadWhole, skeletonOf } from "./support.mjs";

const twin = fileURLToPath(new URL("../../build/tests/web-twin", import.meta.url));
const amble = await loadWhole();

function walk(rig) {
  const world = amble.world({ ground: amble.hills({ samples: 97, cell: 0.5 }) });
  world.setAvoidance(true);
  const walkers = [0, 1, 2, 3, 4].map((i) =>
    world.add(rig, {
      height: 1.5,
      at: { x: 2 * i - 4, z: 0 },
      heading: 40 - 20 * i,
      command: { speed: 1 },
      seed: i,
    }),
  );
  const poses = [];
  const play = () => {
    for (let frame = 0; frame < 60; frame++) {
      world.step(0.03);
      for (const walker of walkers) poses.push(new Uint8Array(walker.matrices.slice().buffer));
    }
  };

  play();
  walkers[0].setStyle("limp");
  walkers[1].command({ speed: 3, turn: 30, strafe: 0.25 });
  walkers[2].jump(0.25);
  walkers[3].shove({ x: 1, y: 0, z: 0.5 });
  walkers[4].aim({ x: 9, y: 8, z: 7 }, { seconds: 0.5 });
  play();
  walkers[0].travel(walkers[0].route({ x: -6, z: -3 }));
  play();
  return Buffer.concat(poses);
}

function assertSameAsNative(bytes, ...words) {
  const native = execFileSync(twin, words, { maxBuffer: Infinity });
  assert.equal(bytes.length, native.length);
  assert.equal(
    bytes.findIndex((byte, i) => byte !== native[i]),
    -1,
  );
}

for (const body of amble.bodies)
  test(`the ${body} walks with the native library's bits`, () => {
    assertSameAsNative(walk(amble.rig(body)), body);
  });

for (const body of ["human", "quadruped"])
  test(`so does a rig that is found from the ${body}'s bones`, () => {
    assertSameAsNative(walk(amble.rigFromSkeleton(skeletonOf(amble.rig(body)))), body, "found");
  });
