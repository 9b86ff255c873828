/** A blurred volume of a body at rest, from which its shader darkens the creases. */
import { type Box3, Data3DTexture, LinearFilter, Matrix4, RedFormat, Vector3 } from "three";

import type { Piece } from "../play/body.ts";

const VOXELS = 52; // along the body's longest side
const MARGIN = 5;
const SIDE = VOXELS + 2 * MARGIN;
const STRIDES = [1, SIDE, SIDE * SIDE];
const SPACING = 0.7; // voxels between the points that mark a triangle
const BLURS = 3;
const [OUTSIDE, SURFACE, INSIDE] = [0, 128, 255];

function markTriangle(voxels: Uint8Array, [a, b, c]: Vector3[]): void {
  const [end, at] = [new Vector3(), new Vector3()];
  const lines = Math.ceil(b.distanceTo(c) / SPACING) || 1;
  for (let line = 0; line <= lines; line++) {
    const steps = Math.ceil(end.lerpVectors(b, c, line / lines).distanceTo(a) / SPACING) || 1;
    for (let step = 0; step <= steps; step++) {
      at.lerpVectors(a, end, step / steps).floor();
      voxels[(at.z * SIDE + at.y) * SIDE + at.x] = SURFACE;
    }
  }
}

function markPiece(voxels: Uint8Array, piece: Piece, toVoxels: Matrix4): void {
  const corners = [new Vector3(), new Vector3(), new Vector3()];
  for (let i = 0; i + 2 < piece.indices.length; i += 3) {
    corners.forEach((corner, k) =>
      corner.fromArray(piece.atRest, 3 * piece.indices[i + k]).applyMatrix4(toVoxels),
    );
    markTriangle(voxels, corners);
  }
}

/** Empties all that can be reached from a corner. */
function flood(voxels: Uint8Array): void {
  const steps = STRIDES.flatMap((stride) => [stride, -stride]);
  const pending = [0];
  for (let at = pending.pop(); at !== undefined; at = pending.pop())
    for (const step of steps)
      if (voxels[at + step] === INSIDE) {
        voxels[at + step] = OUTSIDE;
        pending.push(at + step);
      }
}

function blur(voxels: Uint8Array, stride: number): void {
  const sharp = voxels.slice();
  for (let i = stride; i < voxels.length - stride; i++)
    voxels[i] = (sharp[i - stride] + sharp[i] + sharp[i + stride] + 1) / 3;
}

export function createBulk(pieces: Piece[], bounds: Box3): { map: Data3DTexture; toMap: Matrix4 } {
  const scale = VOXELS / Math.max(...bounds.getSize(new Vector3()));
  const shift = bounds.min.clone().multiplyScalar(-scale).addScalar(MARGIN);
  const toVoxels = new Matrix4().makeScale(scale, scale, scale).setPosition(shift);

  const voxels = new Uint8Array(SIDE ** 3).fill(INSIDE);
  for (const piece of pieces) markPiece(voxels, piece, toVoxels);
  flood(voxels);
  for (let i = 0; i < BLURS; i++) for (const stride of STRIDES) blur(voxels, stride);

  const map = new Data3DTexture(voxels, SIDE, SIDE, SIDE);
  map.format = RedFormat;
  map.minFilter = map.magFilter = LinearFilter;
  map.needsUpdate = true;
  return { map, toMap: new Matrix4().makeScale(1 / SIDE, 1 / SIDE, 1 / SIDE).multiply(toVoxels) };
}
