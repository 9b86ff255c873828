/** Rigid meshes in a skinned model that no bone moves: a floor, a plinth, an unparented hat. */
import { Box3, Matrix4, Quaternion, Vector3, type Mesh, type Object3D, type Skeleton } from "three";

import type { Rig } from "../rig.js";
import { isSkinned, usedVertices } from "./meshes.js";

// Shares of the body's height.
const OFF_THE_FLOOR = 0.02;
const TOUCHING = 0.05;

/** All in a model, but its skins, that is neither above nor below a bone of a skin. */
export function looseObjects(model: Object3D, meshes: Mesh[]): Set<Object3D> {
  const skins = meshes.filter(isSkinned);
  const loose = new Set<Object3D>();
  if (skins.length > 0) model.traverse((object) => loose.add(object));
  for (const skin of skins) {
    loose.delete(skin);
    for (const bone of (skin.skeleton as Skeleton | undefined)?.bones ?? []) {
      bone.traverse((below) => loose.delete(below));
      bone.traverseAncestors((above) => loose.delete(above));
    }
  }
  return loose;
}

function boundsOf(meshes: Mesh[], toUpright: Matrix4): Box3 {
  const [bounds, point] = [new Box3(), new Vector3()];
  for (const mesh of meshes) {
    const matrix = toUpright.clone().multiply(mesh.matrixWorld);
    for (const vertex of usedVertices(mesh.geometry))
      bounds.expandByPoint(mesh.getVertexPosition(vertex, point).applyMatrix4(matrix));
  }
  return bounds;
}

/** Gives a test of whether the body, whose rig was found from `meshes`, wears a loose mesh. */
export function wornBy(rig: Rig, meshes: Mesh[], toSkeleton: Matrix4): (mesh: Mesh) => boolean {
  const up = new Vector3().copy(rig.up);
  const turn = new Quaternion().setFromUnitVectors(up, new Vector3(0, 1, 0));
  const toUpright = new Matrix4().makeRotationFromQuaternion(turn).multiply(toSkeleton);
  const body = boundsOf(meshes, toUpright);
  const height = body.max.y - body.min.y;
  const nearBody = body.clone().expandByScalar(TOUCHING * height);
  return (mesh) => {
    const thing = boundsOf([mesh], toUpright);
    return (
      thing.min.y > body.min.y + OFF_THE_FLOOR * height &&
      thing.min.distanceTo(thing.max) < body.min.distanceTo(body.max) &&
      thing.intersectsBox(nearBody)
    );
  };
}
