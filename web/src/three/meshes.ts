/** Finding the triangles under a three.js object. */
import type { BufferGeometry, Mesh, Object3D, SkinnedMesh } from "three";

import { refuse } from "../binding/checks.js";
import { AmbleError } from "../error.js";

/** By its flag, which also holds for an object from another copy of three.js. */
export function isObject(value: unknown): value is Object3D {
  return typeof value === "object" && value !== null && "isObject3D" in value;
}

export function isMesh(object: Object3D): object is Mesh {
  return "isMesh" in object && "position" in (object as Mesh).geometry.attributes;
}

export function isSkinned(mesh: Mesh): mesh is SkinnedMesh {
  return "isSkinnedMesh" in mesh && "skinIndex" in mesh.geometry.attributes;
}

/** Checks an argument, and brings its world matrices up to date. */
export function requireObject(value: Object3D, label: string): void {
  if (!isObject(value)) refuse(label, "an Object3D, such as gltf.scene", value);
  value.updateWorldMatrix(true, false);
  value.updateMatrixWorld(true); // only this one also updates a skinned mesh's bind matrix
}

/** Whatever is hidden below the root is left out, and so is `except`. */
export function shownMeshes(root: Object3D, except?: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  const visit = (object: Object3D) => {
    if ("isBatchedMesh" in object)
      throw new AmbleError(
        "invalid",
        `"${object.name}" is a BatchedMesh, which is not read; give the meshes that it holds`,
      );
    if (isMesh(object)) meshes.push(object);
    for (const child of object.children) if (child.visible && child !== except) visit(child);
  };
  visit(root);
  return meshes;
}

/** The vertex at each corner of each triangle that is drawn. */
export function corners({ index, attributes, drawRange }: BufferGeometry): number[] {
  const { start } = drawRange;
  const stored = index?.count ?? attributes.position?.count ?? 0;
  const count = Math.min(stored - start, drawRange.count);
  return Array.from({ length: count - (count % 3) }, (_, i) => index?.getX(start + i) ?? start + i);
}

/** Meshes may share one array of vertices, and each use only some. */
export function usedVertices(geometry: BufferGeometry): Uint32Array {
  return Uint32Array.from(new Set(corners(geometry))).sort();
}
