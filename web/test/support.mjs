import assert from "node:assert/strict";

import { AmbleError, loadAmble } from "amble";

export async function loadWhole() {
  const amble = await loadAmble();
  await amble.loadExtras();
  return amble;
}

export function play(world, seconds, eachFrame = () => {}) {
  for (let frame = 0; frame < seconds * 60; frame++) {
    world.step(1 / 60);
    eachFrame();
  }
}

export function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not near ${expected}`);
}

export function refused(status, message, action) {
  assert.throws(action, (error) => {
    assert.ok(error instanceof AmbleError, String(error));
    assert.match(error.message, message);
    assert.equal(error.status, status, error.message);
    return true;
  });
}

/** A rig's own bones, as a game would hand them over. */
export function skeletonOf(rig) {
  return {
    parents: rig.bones.map((bone) => bone.parent),
    transforms: rig.bones.flatMap(({ rest }) =>
      [rest.translation, rest.rotation, rest.scale].flatMap(Object.values),
    ),
  };
}

export function growMemory(amble) {
  const before = amble.memoryBytes;
  const side = Math.ceil(Math.sqrt(before / 4));
  amble.grid({ columns: side, rows: side, heights: new Float32Array(side * side) });
  assert.ok(amble.memoryBytes > before);
}
