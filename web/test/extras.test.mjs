import assert from "node:assert/strict";
import { test } from "node:test";

import { loadAmble } from "amble";

import { growMemory, loadWhole, play, refused, skeletonOf } from "./support.mjs";

const POINT = { x: 1, y: 1, z: 1 };

/** All that amble.wasm offers by itself, on both its kinds of ground. */
function walkEveryWay(amble, body) {
  const rig = amble.rig(body);
  return [amble.hills({ samples: 65 }), amble.heightFunction(() => 0)].map((ground) => {
    const world = amble.world({ ground });
    const walker = world.add(rig, { height: 1.5, command: { speed: 1 } });
    const orders = [
      () => walker.setStyle("march"),
      () => walker.jump(0.2),
      () => walker.shove(POINT),
      () => walker.keepTime(1),
      () => walker.setDetail("half"),
      () => walker.teleport(POINT),
      () => walker.setRecord(walker.record),
      () => walker.follow(walker.state.position, 10),
    ];
    for (const order of orders) {
      order();
      play(world, 0.5, () => world.events());
    }
    return world.poseBuffer(rig).write([walker]).slice();
  });
}

test("every body walks the same without the extras", async () => {
  const [plain, whole] = [await loadAmble(), await loadWhole()];
  for (const body of plain.bodies)
    assert.deepEqual(walkEveryWay(plain, body), walkEveryWay(whole, body));
});

test("what needs them says so, and works once they have come in mid-walk", async () => {
  const amble = await loadAmble();
  const rig = amble.rig("human");
  const world = amble.world();
  const walker = world.add(rig, { command: { speed: 1 } });
  const calls = [
    () => amble.rigFromSkeleton(skeletonOf(rig)),
    () => amble.level({ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1] }).height(0.1, 0.1),
    () => amble.path([{ at: POINT }]),
    () => walker.route(POINT),
    () => walker.aim(POINT),
    () => walker.pose("head", POINT),
    () => world.setAvoidance(true),
    () => world.restore(world.snapshot()),
  ];
  for (const call of calls) refused("invalid", /await amble.loadExtras\(\)/, call);
  play(world, 1);
  growMemory(amble);

  await assert.rejects(amble.loadExtras("missing.wasm"), { message: /cannot load extras.wasm/ });
  await Promise.all([amble.loadExtras(), amble.loadExtras()]);
  for (const call of calls) call();
  play(world, 1);
  assert.ok(walker.state.position.z > 1.5);
});
