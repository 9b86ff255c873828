import assert from "node:assert/strict";
import { test } from "node:test";

import { loadWhole, near, play, refused } from "./support.mjs";

const amble = await loadWhole();
const ground = amble.hills({ samples: 65, cell: 0.5 });
const human = amble.rig("human");

test("a world goes back to a snapshot, and on with the same bits", () => {
  const world = amble.world({ ground });
  const walker = world.add(human);
  const path = amble.path([{ at: { x: 3, z: 9 } }]);
  walker.travel(path);
  play(world, 1);
  const snapshot = world.snapshot();
  play(world, 2);
  const expected = walker.matrices.slice();

  world.restore(snapshot);
  path.dispose();
  near(world.time, 1, 1e-6);
  play(world, 2);
  assert.deepEqual(walker.matrices, expected);
});

test("walkers come and go with a restore, and hold their rigs", () => {
  const world = amble.world({ ground });
  const [mech, robot, twin] = [amble.rig("mech"), amble.rig("robot"), amble.rig("human")];
  const [kept, alike, removed] = [world.add(human), world.add(twin), world.add(mech)];
  const snapshot = world.snapshot();
  removed.dispose();
  const later = world.add(robot);

  refused("invalid", /other rigs/, () => world.restore(snapshot));
  world.restore(snapshot, [mech]);
  assert.ok(later.disposed && !kept.disposed && !alike.disposed);
  assert.deepEqual(
    world.walkers.map(({ id, rig }) => [id, rig.name]),
    [kept, alike, removed].map(({ id, rig }) => [id, rig.name]),
  );
  robot.dispose();
  refused("invalid", /in use/, () => mech.dispose());
});

test("a snapshot that is cut or altered is refused, and changes nothing", () => {
  const world = amble.world({ ground });
  world.add(human, { command: { speed: 1 } });
  const old = world.snapshot();
  play(world, 1);
  const now = world.snapshot();
  refused("invalid", /snapshot/, () => world.restore(old.subarray(0, -1)));
  old[old.length >> 1] ^= 1;
  refused("invalid", /snapshot/, () => world.restore(old));
  assert.deepEqual(world.snapshot(), now);
});

test("a record goes through JSON to a walker of another world", () => {
  const [from, to] = [0, 1].map(() => amble.world({ ground }).add(human));
  from.setStyle("march");
  from.command({ speed: 1, turn: 20 });
  play(from.world, 3);
  to.setRecord(JSON.parse(JSON.stringify(from.record)));
  assert.deepEqual(to.style, amble.style("march"));
  to.setRecord({ ...to.record, style: { ...to.style, bounce: undefined } });
  assert.equal(to.style.bounce, amble.style("natural").bounce);
  for (const { world } of [from, to]) play(world, 1);
  near(to.state.position.x, from.state.position.x, 0.1);
  near(to.state.heading, from.state.heading, 2);
});
