import type * as A from "amble";

import { is, isAt, near, refuses, translationOf, within } from "./checks.js";

const BODIES: A.BodyName[] = ["mech", "human", "robot", "quadruped", "hexapod"];
const SHAPES: A.Shape[] = ["box", "wedge", "cylinder", "capsule", "sphere"];
const KINDS: A.Joint["kind"][] = ["ball", "hinge", "slide", "fixed"];
const LIMBS: A.Role[] = ["shoulder", "elbow", "wrist", "hip", "knee", "ankle", "toe"];
const ROLES: A.Role[] = ["none", "pelvis", "spine", "neck", "head", "mount", "tail", ...LIMBS];

function builtIns(amble: A.Amble): void {
  const names: readonly A.BodyName[] = amble.bodies;
  for (const name of BODIES) {
    is(names.includes(name), true);
    const rig: A.Rig = amble.rig(name);
    is(rig.name, name);
    rig.dispose();
    is(rig.disposed, true);
    refuses("stale", () => rig.pace());
  }
  for (const shape of SHAPES) {
    const mesh: A.ShapeMesh = amble.shape(shape);
    const [vertices, indices]: [Float32Array, Uint32Array] = [mesh.vertices, mesh.indices];
    is(indices.length % 3, 0);
    is(Math.max(...indices) + 1, vertices.length / 6);
  }
}

function abilities(rig: A.Rig): void {
  within(rig.height, 1.5, 2);
  within(rig.legLength, 0.7, 1.1);
  within(rig.pace(), 0.8, 2);
  near(rig.pace(4 * rig.height), 2 * rig.pace());
  within(rig.cycle(), 0.7, 1.6);
  within(rig.cycle(4 * rig.height, 2), 1.2, 4);
  const most: A.Command = rig.commandLimits();
  within(most.speed, rig.pace(), rig.commandLimits(4 * rig.height).speed);
  const gaits: readonly A.Gait[] = rig.gaits;
  is(gaits.includes("run") && !gaits.includes("tripod"), true);
  isAt(rig.up, 0, 1, 0);
  isAt(rig.forward, 0, 0, 1);
  is(rig.joints[rig.head].role, "head");
}

function joints(rig: A.Rig): void {
  const leg: A.Leg = rig.legs[0];
  const [hip, index]: number[] = leg.joints;
  const knee: A.Joint = rig.joints[index];
  is(rig.findJoint(knee.name), index);
  is(knee.parent, hip);
  is(knee.leg, 0);
  is(knee.bone, index);
  is(ROLES.includes(knee.role) && KINDS.includes(knee.kind), true);
  near(Math.abs(knee.axis.x), 1);
  within(knee.high.x - knee.low.x, 60, 180);
  within(translationOf(knee.attachment).y, -0.6, -0.3);
  within(translationOf(knee.rest).y, 0.3, 0.7);
  is(rig.joints[leg.foot].role, "ankle");
  within(leg.toe, -1, rig.joints.length - 1);
  within(leg.soleHigh.z - leg.soleLow.z, 0.1, 0.4);
}

function partsAndMarkers(rig: A.Rig): void {
  const part: A.Part = rig.parts[0];
  const material: A.Material = part.material;
  const color: A.Color = material.color;
  within(part.joint, 0, rig.joints.length - 1);
  is(SHAPES.includes(part.shape), true);
  within(translationOf(part.matrix).y, -rig.height, rig.height);
  for (const share of [color.r, color.g, color.b]) within(share, 0, 1);
  for (const share of [material.metallic, material.roughness, material.glow]) within(share, 0, 1);
  const marker: A.Marker = rig.markers[0];
  within(marker.name.length, 1, 100);
  within(marker.joint, 0, rig.joints.length - 1);
  within(translationOf(marker.matrix).z, -rig.height, rig.height);
}

function skeletonOf(rig: A.Rig, unit: number): A.SkeletonOptions {
  const transforms = rig.bones.flatMap(({ rest: { translation, rotation, scale } }) => [
    ...[translation.x / unit, translation.y / unit, translation.z / unit],
    ...[rotation.x, rotation.y, rotation.z, rotation.w, scale.x, scale.y, scale.z],
  ]);
  return { parents: rig.bones.map((bone) => bone.parent), transforms };
}

/** The corners of each sole, and the top of the head. */
function surfaceOf(rig: A.Rig, unit: number): A.SkeletonOptions["surface"] {
  const points = rig.legs.flatMap(({ foot, soleLow, soleHigh }) =>
    [soleLow.x, soleHigh.x].flatMap((x) => [soleLow.z, soleHigh.z].map((z) => [x, 0, z, foot])),
  );
  points.push([0, rig.height, 0, rig.head]);
  return {
    positions: Float32Array.from(points.flatMap(([x, y, z]) => [x / unit, y / unit, z / unit])),
    bones: Uint16Array.from(points.flatMap((point) => [point[3], 0, 0, 0])),
    weights: Float32Array.from(points.flatMap(() => [1, 0, 0, 0])),
  };
}

function foundSkeleton(amble: A.Amble, human: A.Rig): void {
  const rig = amble.rigFromSkeleton(skeletonOf(human, 1));
  is(rig.legs.length, 2);
  const findings: readonly A.Finding[] = rig.findings;
  within(findings.length, 1, 100);
  for (const { text, leg, isWarning, isAboutSize } of findings) {
    within(text.length, 1, 1000);
    within(leg, -1, 1);
    is(isWarning || !isAboutSize, true);
  }
}

function toldSkeleton(amble: A.Amble, human: A.Rig): void {
  const [first, second] = human.legs;
  const [up, forward] = [human.up, human.forward];
  const { foot: ankle, toe } = second;
  const legs: readonly A.LegHint[] = [
    { hip: first.joints[0] },
    { hip: second.joints[0], ankle, toe, foot: -1, knee: forward, stance: { x: 0, y: 0, z: 0 } },
  ];
  const hints: A.SkeletonHints = { up, forward, legs, keepPose: true, crouch: 0 };
  const names: readonly string[] = human.bones.map((bone) => bone.name);
  const { parents, transforms } = skeletonOf(human, 0.01);
  const rig = amble.rigFromSkeleton({
    ...hints,
    name: "told",
    parents: Int32Array.from(parents),
    transforms: Float32Array.from(transforms),
    names,
    unit: 0.01,
    surface: surfaceOf(human, 0.01),
  });
  is(rig.name, "told");
  near(rig.height, human.height, 0.1);
  const bone: A.Bone = rig.bones[ankle];
  is(bone.name, names[ankle]);
  is(rig.joints[bone.joint].role, "ankle");
  isAt(translationOf(bone.matrix), 0, 0, 0, 0.1);
}

export function bodies(amble: A.Amble): void {
  const human = amble.rig("human");
  builtIns(amble);
  abilities(human);
  joints(human);
  partsAndMarkers(amble.rig("mech"));
  foundSkeleton(amble, human);
  toldSkeleton(amble, human);
}
