/** Reads a three.js model as bones and a weighted surface, as the command reads a glTF file. */
import { Matrix4, Quaternion, Vector3, type Mesh, type Object3D, type SkinnedMesh } from "three";

import type { Amble } from "../amble.js";
import * as check from "../binding/checks.js";
import { AmbleError } from "../error.js";
import type { Rig } from "../rig.js";
import { HINTS, INFLUENCES, TRANSFORM_FLOATS } from "../skeleton.js";
import type { SkeletonHints } from "../types.js";
import { looseObjects, wornBy } from "./loose.js";
import { isMesh, isSkinned, requireObject, shownMeshes, usedVertices } from "./meshes.js";

export interface ModelRig {
  /** As large as the model was in its scene. It is yours to dispose of. */
  rig: Rig;
  /** The object that each of the rig's bones stands for. The first is the model itself. */
  bones: Object3D[];
  /** Skeleton space to the scene, where the model stood: a shift, and a turn about Y. */
  placement: Matrix4;
}

const FEWEST_BARE_LINKS = 4; // two thighs and two shins

/** A loader gives a node with several materials a child mesh for each. Those are no bones. */
function isPrimitive(object: Object3D): boolean {
  const isNode = "name" in object.userData || object.children.length > 0;
  const isGrouped = object.parent !== null && "isGroup" in object.parent;
  return isMesh(object) && !isNode && isGrouped && object.matrix.equals(new Matrix4());
}

function bonesOf(model: Object3D): Object3D[] {
  const bones: Object3D[] = [];
  model.traverse((object) => {
    if (object === model || !isPrimitive(object)) bones.push(object);
  });
  return bones;
}

/** Where the model stands, with the share of its rotation that is about Y. */
function placementOf(model: Object3D): Matrix4 {
  const [position, rotation] = [new Vector3(), new Quaternion()];
  model.matrixWorld.decompose(position, rotation, new Vector3());
  const isUpsideDown = Math.hypot(rotation.y, rotation.w) < 1e-6;
  const yaw = isUpsideDown ? 0 : 2 * Math.atan2(rotation.y, rotation.w);
  return new Matrix4().makeRotationY(yaw).setPosition(position);
}

/** The model's own carries whatever tilt and scale it has in the scene. */
function transformsOf(bones: Object3D[], toSkeleton: Matrix4): Float32Array {
  const transforms = new Float32Array(bones.length * TRANSFORM_FLOATS);
  bones.forEach((bone, i) => {
    const [at, turn, scale] = [bone.position.clone(), bone.quaternion.clone(), bone.scale.clone()];
    if (i === 0) toSkeleton.clone().multiply(bone.matrixWorld).decompose(at, turn, scale);
    else if (!bone.matrixAutoUpdate) bone.matrix.decompose(at, turn, scale);
    transforms.set([...at, ...turn.normalize().toArray(), ...scale], i * TRANSFORM_FLOATS);
  });
  return transforms;
}

function skinOf(mesh: SkinnedMesh, indexOf: Map<Object3D | null, number>): number[] {
  const skeleton = mesh.skeleton as SkinnedMesh["skeleton"] | undefined;
  const skin = skeleton?.bones.map((bone) => indexOf.get(bone) ?? -1);
  if (skin && !skin.includes(-1)) return skin;
  throw new AmbleError(
    "invalid",
    `the bones of mesh "${mesh.name}" are not inside the model; give the object that holds both, ` +
      "and copy a model with SkeletonUtils.clone",
  );
}

function surfaceOf(meshes: Mesh[], indexOf: Map<Object3D | null, number>, toSkeleton: Matrix4) {
  const surface = { positions: [] as number[], bones: [] as number[], weights: [] as number[] };
  const point = new Vector3();
  for (const mesh of meshes) {
    const matrix = toSkeleton.clone().multiply(mesh.matrixWorld);
    const skin = isSkinned(mesh) ? skinOf(mesh, indexOf) : undefined;
    const carrier = indexOf.get(mesh) ?? indexOf.get(mesh.parent) ?? 0;
    const { skinIndex, skinWeight } = mesh.geometry.attributes;
    for (const vertex of usedVertices(mesh.geometry)) {
      mesh.getVertexPosition(vertex, point).applyMatrix4(matrix);
      surface.positions.push(point.x, point.y, point.z);
      for (let k = 0; k < INFLUENCES; k++) {
        surface.bones.push(skin?.[skinIndex?.getComponent(vertex, k) ?? 0] ?? carrier);
        surface.weights.push(skin ? (skinWeight?.getComponent(vertex, k) ?? 0) : Number(k === 0));
      }
    }
  }
  return surface;
}

/** Two legs turn about two places. In a plain mesh, all that moves anything lies at one. */
function lacksSkeleton(bones: Object3D[], meshes: Mesh[]): boolean {
  const [first, ...others] = meshes.map((mesh) => mesh.getWorldPosition(new Vector3()));
  if (!first || meshes.some(isSkinned) || others.some((at) => !at.equals(first))) return false;
  const leadToMesh = new Set<Object3D | null>(meshes);
  for (const mesh of meshes) mesh.traverseAncestors((ancestor) => leadToMesh.add(ancestor));
  return bones.slice(1).filter((bone) => !leadToMesh.has(bone.parent)).length < FEWEST_BARE_LINKS;
}

/** The name in the file, which a loader has kept where it had to change it. */
function nameOf(bone: Object3D): string {
  const original: unknown = bone.userData.name;
  return typeof original === "string" ? original : bone.name;
}

/** Looks at a trial rig, and gives undefined if none is found. */
function examine<T>(find: () => Rig, look: (rig: Rig) => T): T | undefined {
  let rig: Rig | undefined;
  try {
    rig = find();
    return look(rig);
  } catch (error) {
    if (error instanceof AmbleError) return undefined; // the last search will say why
    throw error;
  } finally {
    rig?.dispose();
  }
}

/**
 * A loose mesh would hide the legs or change the height, so the body is first found without any.
 * But they may be the body themselves, as in a rigid toy with a skinned scarf.
 */
function withoutStrays(
  model: Object3D,
  bones: Object3D[],
  meshes: Mesh[],
  toSkeleton: Matrix4,
  rigOf: (meshes: Mesh[]) => Rig,
): Mesh[] {
  const loose = looseObjects(model, meshes);
  const held = meshes.filter((mesh) => !loose.has(mesh));
  const standsOnLoose = ({ legs, joints }: Rig) =>
    legs.every(({ joints: [hip = 0] }) => loose.has(bones[joints[hip]?.bone ?? 0] ?? model));
  if (held.length === meshes.length || examine(() => rigOf(meshes), standsOnLoose)) return meshes;
  const isWorn = examine(
    () => rigOf(held),
    (rig) => wornBy(rig, held, toSkeleton),
  );
  return meshes.filter((mesh) => !isWorn || !loose.has(mesh) || isWorn(mesh));
}

/** Finds the legs of a model as it is posed now: skinned, or made of rigid parts. */
export function rigFromModel(amble: Amble, model: Object3D, hints: SkeletonHints = {}): ModelRig {
  requireObject(model, "the model");
  check.options(hints, "hints", HINTS);
  const bones = bonesOf(model);
  const meshes = shownMeshes(model);
  if (lacksSkeleton(bones, meshes))
    throw new AmbleError(
      "invalid",
      "the model is a mesh with no skeleton, so nothing can move its legs; rig it in a modelling " +
        "program such as Blender, and export it with its armature and skin",
    );
  const indexOf = new Map<Object3D | null, number>(bones.map((bone, i) => [bone, i]));
  const placement = placementOf(model);
  const toSkeleton = placement.clone().invert();
  const rigOf = (shown: Mesh[]) =>
    amble.rigFromSkeleton({
      ...hints,
      name: model.name || "model",
      parents: bones.map((bone) => indexOf.get(bone.parent) ?? -1),
      transforms: transformsOf(bones, toSkeleton),
      names: bones.map(nameOf),
      surface: surfaceOf(shown, indexOf, toSkeleton),
    });
  const body = withoutStrays(model, bones, meshes, toSkeleton, rigOf);
  return { rig: rigOf(body), bones, placement };
}
