import assert from "node:assert/strict";
import { test } from "node:test";

import { loadAmble } from "amble";
import { groundFromObject, ModelWalker } from "amble/three";
import * as THREE from "three";

import { figure, verticesOf } from "./figure.mjs";
import { loadWhole, near, refused } from "./support.mjs";

const amble = await loadWhole();
const slope = (x, z) => 0.1 * x + 0.15 * z;
const placeOf = (object) => object.getWorldPosition(new THREE.Vector3());

/** As drawn, its lowest vertex keeps to the ground, and a flat foot does not slide. */
function assertWalks(walking, height = () => 0) {
  const foot = walking.model.getObjectByName("foot.L");
  const start = placeOf(foot);
  let stillFrames = 0;
  for (let frame = 0; frame < 90; frame++) {
    const before = placeOf(foot);
    walking.update(1 / 30);
    stillFrames += frame > 30 && placeOf(foot).distanceTo(before) < 1e-4;
    near(Math.min(...verticesOf(walking.model).map((v) => v.y - height(v.x, v.z))), 0, 0.01);
  }
  assert.ok(stillFrames > 8, `the foot stood for ${stillFrames} frames`);
  const way = placeOf(foot).sub(start);
  assert.ok(way.length() > 1.5);
  return way;
}

for (const [kind, skins] of Object.entries({ "one skin": 1, "three skins": 3, "rigid parts": 0 }))
  test(`a model of ${kind} walks on a height function`, () => {
    const walking = new ModelWalker(amble, figure(skins), { ground: slope });
    const legs = walking.rig.legs.map((leg) => leg.joints.map((i) => walking.rig.joints[i].name));
    assert.deepEqual(legs, [
      ["thigh.L", "shin.L", "foot.L"],
      ["thigh.R", "shin.R", "foot.R"],
    ]);
    near(walking.rig.height, 1.7, 0.02);
    assert.ok(assertWalks(walking, slope).z > 1.5);
  });

function boxAt(y, width, height) {
  const box = new THREE.Mesh(new THREE.BoxGeometry(width, height, width));
  box.position.y = y;
  return box;
}

test("a mesh that no bone moves counts toward the height only if it is worn", () => {
  const heightWith = (box) => new ModelWalker(amble, figure().add(box)).rig.height;
  const strays = [boxAt(0, 2, 2), boxAt(-0.05, 0.8, 0.1), boxAt(4, 0.4, 0.4), boxAt(1.8, 6, 0.2)];
  for (const stray of strays) near(heightWith(stray), 1.7, 0.02);
  near(heightWith(boxAt(1.8, 0.2, 0.2)), 1.9, 0.02);
});

test("a rigid body is not taken for clutter around a small skinned one that it carries", () => {
  const [model, doll] = [figure(0), figure()];
  doll.scale.setScalar(0.2);
  doll.position.set(0, 1.2, 0.2);
  near(new ModelWalker(amble, model.add(doll)).rig.height, 1.7, 0.02);
});

test("it walks on the meshes of the scene that it is in, wherever they are put", () => {
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(1, 1));
  floor.rotation.x = -Math.PI / 2 - Math.atan(0.2);
  floor.position.y = 5;
  floor.scale.setScalar(40);
  const model = figure();
  const ground = new THREE.Scene().add(floor, model);
  assertWalks(new ModelWalker(amble, model, { ground }), (x, z) => 5 + 0.2 * z);
});

test("it starts on the floor that it stands on, and not on the roof", () => {
  const slabs = new THREE.InstancedMesh(new THREE.BoxGeometry(20, 0.2, 20), undefined, 2);
  slabs.setMatrixAt(1, new THREE.Matrix4().makeTranslation(0, 4, 0));
  const ground = groundFromObject(amble, slabs);
  near(ground.height(0, 0), 4.1, 1e-3);
  assertWalks(new ModelWalker(amble, figure(), { ground }), () => 0.1);
});

test("a ground is only the triangles that are drawn", () => {
  const box = new THREE.Mesh(new THREE.BoxGeometry(4, 2, 4));
  box.geometry.setDrawRange(18, 6); // its underside
  near(groundFromObject(amble, box).height(0, 0), -1, 1e-3);
  const batch = new THREE.BatchedMesh(1, 24, 36);
  batch.addInstance(batch.addGeometry(new THREE.BoxGeometry()));
  refused("invalid", /BatchedMesh/, () => groundFromObject(amble, batch));
});

test("under a scaled, turned and moved parent it keeps its size, place and heading", () => {
  const model = figure();
  const parent = new THREE.Group().add(model);
  parent.position.set(10, 0, 20);
  parent.rotation.y = Math.PI / 2;
  parent.scale.setScalar(0.01);
  model.scale.setScalar(80);
  const walking = new ModelWalker(amble, model);
  near(walking.rig.height, 0.8 * 1.7, 0.02);
  near(placeOf(model).distanceTo(parent.position), 0, 0.1);
  parent.scale.set(1, 2, 3);
  walking.sync();
  assert.ok(assertWalks(walking).x > 1.5);
});

test("a model that lies on its back, or is mirrored, stands up and walks", () => {
  const [lying, mirrored] = [figure(), figure()];
  lying.rotation.x = -Math.PI / 2;
  mirrored.scale.x = -1;
  for (const model of [lying, mirrored]) assertWalks(new ModelWalker(amble, model));
});

test("a height scales it, and answers the warning on its size", () => {
  const model = figure();
  model.scale.setScalar(100);
  const giant = new ModelWalker(amble, model);
  assert.match(giant.warnings.join(), /tall/);
  giant.dispose();
  const walking = new ModelWalker(amble, model, { height: 1.2 });
  assert.deepEqual(walking.warnings, []);
  near(Math.max(...verticesOf(model).map((v) => v.y)), 1.2, 0.03);
  assertWalks(walking);
});

test("models share a world, whose origin does not move them", () => {
  const world = amble.world({ origin: { x: 50, y: 1, z: 0 } });
  const pair = [3, 6].map((x) => new ModelWalker(amble, figure(), { world, at: { x, z: 0 } }));
  world.step(2);
  for (const walking of pair) walking.sync();
  near(placeOf(pair[1].model).x, 6, 0.01);
  near(placeOf(pair[1].model).z, pair[1].walker.state.position.z, 0.1);
  assert.throws(() => pair[0].update(0.1), /shared.*sync/);
  pair[0].dispose();
  assert.deepEqual(world.walkers, [pair[1].walker]);
});

test("disposing of it frees what it made, and puts the model back", () => {
  const model = figure();
  const rest = verticesOf(model);
  const walking = new ModelWalker(amble, model, { ground: slope });
  walking.update(1);
  walking.dispose();
  walking.dispose();
  assert.deepEqual(verticesOf(model), rest);
  assert.ok(model.matrixAutoUpdate && walking.rig.disposed && walking.world.ground.disposed);
  refused("stale", /walker/, () => walking.update(1));
});

test("what cannot walk is refused with the reason", () => {
  const walk = (model, options) => () => new ModelWalker(amble, model, options);
  refused("invalid", /such as gltf.scene/, walk({ scene: figure() }));
  refused("invalid", /no skeleton/, walk(new THREE.Mesh(new THREE.BoxGeometry())));
  refused("invalid", /SkeletonUtils.clone/, walk(figure().clone()));
  refused("invalid", /no triangles/, walk(figure(), { ground: new THREE.Group() }));
  refused("invalid", /not both/, walk(figure(), { ground: slope, world: amble.world() }));
  refused("invalid", /no "heigth"/, walk(figure(), { heigth: 1 }));
  refused("no-ground", /ground/, walk(figure(), { ground: () => NaN }));
  refused("invalid", /await loadAmble/, () => new ModelWalker(loadAmble, figure()));
});
