/** Puts a walker's pose on the objects that its rig was read from. */
import { Matrix4, Object3D, type Quaternion, type Vector3 } from "three";

import { TRANSFORM_FLOATS } from "../skeleton.js";
import type { Vec3 } from "../types.js";

interface Transform {
  position: Vector3;
  quaternion: Quaternion;
  scale: Vector3;
}

const loose = new Object3D();
const toParent = new Matrix4();

function read(transform: Transform, floats: Float32Array, index: number): void {
  const start = index * TRANSFORM_FLOATS;
  transform.position.fromArray(floats, start);
  transform.quaternion.fromArray(floats, start + 3);
  transform.scale.fromArray(floats, start + 7);
}

function matrixAt(floats: Float32Array, index: number): Matrix4 {
  read(loose, floats, index);
  loose.updateMatrix();
  return loose.matrix;
}

/** The matrix is set outright, since under a stretched parent it has a shear to undo. */
function place(model: Object3D, floats: Float32Array, count: number, origin: Vec3): void {
  model.matrix.makeTranslation(origin.x, origin.y, origin.z);
  model.matrix.multiply(matrixAt(floats, count)).multiply(matrixAt(floats, 0));
  if (model.parent) {
    model.parent.updateWorldMatrix(true, false);
    model.matrix.premultiply(toParent.copy(model.parent.matrixWorld).invert());
  }
  model.matrix.decompose(model.position, model.quaternion, model.scale);
  model.matrixAutoUpdate = false;
  model.matrixWorldNeedsUpdate = true;
}

/** `floats` are a walker's bones. The first object is the model, which takes the root motion. */
export function applyPose(bones: readonly Object3D[], floats: Float32Array, origin: Vec3): void {
  bones.forEach((bone, i) => {
    if (i === 0) {
      place(bone, floats, bones.length, origin);
      return;
    }
    read(bone, floats, i);
    if (!bone.matrixAutoUpdate) bone.updateMatrix();
  });
}

/** Gives a function that puts the objects back as they are now. */
export function rememberPose(bones: readonly Object3D[]): () => void {
  const saved = bones.map((bone) => ({
    bone,
    position: bone.position.clone(),
    quaternion: bone.quaternion.clone(),
    scale: bone.scale.clone(),
    matrix: bone.matrix.clone(),
    matrixAutoUpdate: bone.matrixAutoUpdate,
  }));
  return () => {
    for (const { bone, position, quaternion, scale, matrix, matrixAutoUpdate } of saved) {
      bone.position.copy(position);
      bone.quaternion.copy(quaternion);
      bone.scale.copy(scale);
      bone.matrix.copy(matrix);
      bone.matrixAutoUpdate = matrixAutoUpdate;
      bone.matrixWorldNeedsUpdate = true;
    }
  };
}
