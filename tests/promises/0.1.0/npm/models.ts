import type * as A from "amble";
import { groundFromObject, ModelWalker, rigFromModel } from "amble/three";
import type { ModelRig, ModelWalkerOptions } from "amble/three";
import { BoxGeometry, Group, Matrix4, Mesh, Vector3, type Object3D } from "three";

import { is, isAt, near, within } from "./checks.js";

function matrixOf(rows: A.Matrix): Matrix4 {
  return new Matrix4().fromArray([...rows, 0, 0, 0, 1]).transpose();
}

/** A rig's parts as boxes, on a tree of groups. */
function modelOf(rig: A.Rig): Object3D {
  const model = new Group();
  const groups = rig.joints.map(() => new Group());
  rig.joints.forEach((joint, i) => {
    groups[i].applyMatrix4(matrixOf(joint.attachment));
    (groups[joint.parent] ?? model).add(groups[i]);
  });
  for (const { joint, matrix } of rig.parts)
    groups[joint].add(new Mesh(new BoxGeometry().applyMatrix4(matrixOf(matrix))));
  return model;
}

function floor(top: number): Object3D {
  return new Mesh(new BoxGeometry(40, 1, 40).translate(0, top - 0.5, 0));
}

function reading(amble: A.Amble, human: A.Rig): void {
  const model = modelOf(human).translateX(2);
  const found: ModelRig = rigFromModel(amble, model);
  const [rig, bones, placement]: [A.Rig, Object3D[], Matrix4] = [
    found.rig,
    found.bones,
    found.placement,
  ];
  is(rig.legs.length, 2);
  is(bones[0] === model, true);
  isAt(new Vector3().setFromMatrixPosition(placement), 2, 0, 0);
  isAt(rigFromModel(amble, model, { forward: new Vector3(0, 0, 1) }).rig.forward, 0, 0, 1);

  const roof = floor(3);
  const house = new Group().add(floor(1), roof);
  const whole: A.Ground = groundFromObject(amble, house);
  near(whole.height(0, 0), 3);
  near(groundFromObject(amble, house, roof).height(0, 0), 1);
}

function walking(amble: A.Amble, human: A.Rig): void {
  const model = modelOf(human);
  const figure = new ModelWalker(amble, model);
  const walker: A.Walker = figure.walker;
  const [rig, world]: [A.Rig, A.World] = [figure.rig, figure.world];
  const [bones, warnings]: [readonly Object3D[], readonly string[]] = [
    figure.bones,
    figure.warnings,
  ];
  is(walker.rig === rig && walker.world === world, true);
  is(figure.model.id, bones[0].id);
  within(warnings.length, 0, 10);
  figure.update(2);
  within(model.position.z, 1, 4);
  figure.dispose();
  isAt(model.position, 0, 0, 0);
}

function placing(amble: A.Amble, human: A.Rig): void {
  const level: A.HeightFunction = () => 1;
  const world = amble.world({ ground: amble.heightFunction(level) });
  const start = { at: { x: 2, z: 3 }, heading: 90, height: 1, command: {}, seed: 1, reaction: 0 };
  const ways: ModelWalkerOptions[] = [
    { ground: floor(1) },
    { ground: level },
    { ground: world.ground, hints: {} },
    { world, hints: { keepPose: true } },
  ];
  for (const options of ways) {
    const figure = new ModelWalker(amble, modelOf(human), { ...start, ...options });
    figure.world.step(0.1);
    figure.sync();
    isAt(figure.model.position, 2, 1, 3, 0.1);
    figure.dispose();
  }
}

export function models(amble: A.Amble): void {
  const human = amble.rig("human");
  for (const part of [reading, walking, placing]) part(amble, human);
}
