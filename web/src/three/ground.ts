import { Matrix4, Vector3, type InstancedMesh, type Mesh, type Object3D } from "three";

import type { Amble } from "../amble.js";
import { AmbleError } from "../error.js";
import type { Ground } from "../ground.js";
import { corners, requireObject, shownMeshes } from "./meshes.js";

function placementsOf(mesh: Mesh): Matrix4[] {
  if (!("isInstancedMesh" in mesh)) return [mesh.matrixWorld];
  const instanced = mesh as InstancedMesh;
  return Array.from({ length: instanced.count }, (_, i) => {
    const matrix = new Matrix4();
    instanced.getMatrixAt(i, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/**
 * A copy of the triangles under an object, where they are in the scene now. `except` leaves out a
 * part of it, such as the model that is to walk there.
 */
export function groundFromObject(amble: Amble, object: Object3D, except?: Object3D): Ground {
  requireObject(object, "the ground");
  const positions: number[] = [];
  const indices: number[] = [];
  const point = new Vector3();
  for (const mesh of shownMeshes(object, except)) {
    const triangles = corners(mesh.geometry);
    for (const matrix of placementsOf(mesh)) {
      const first = positions.length / 3;
      for (const corner of triangles) indices.push(first + corner);
      for (let i = 0; i < mesh.geometry.getAttribute("position").count; i++) {
        mesh.getVertexPosition(i, point).applyMatrix4(matrix);
        positions.push(point.x, point.y, point.z);
      }
    }
  }
  if (indices.length === 0) throw new AmbleError("invalid", "the ground shows no triangles");
  return amble.level({ positions, indices });
}
