/** A rig with its surface. Built-in bodies and dropped models both come to this one form. */
import type { Amble, BodyName, Part, PoseBufferOptions, Rig } from "amble";
import { Box3, Matrix3, type Matrix4, type Texture, Vector3 } from "three";

import { matrixAt } from "./matrices.ts";

/** Triangles that share a texture. Each list but `indices` has a few numbers a vertex. */
export interface Surface {
  indices: Uint32Array;
  positions: Float32Array;
  normals: Float32Array;
  /** sRGB. */
  colors: Float32Array;
  /** Metallic, roughness and glow. */
  materials: Float32Array;
  /** The four entries of a pose that move a vertex, and their weights. */
  entries: Float32Array;
  weights: Float32Array;
  paint?: { map: Texture; uvs: Float32Array; cutoff: number };
  isTwoSided?: boolean;
}

export interface Design {
  name: string;
  rig: Rig;
  /** Metres that it is shown at. */
  height: number;
  /** The matrices that its surfaces need of a walker, and the joint that each rides on. */
  pose: PoseBufferOptions;
  joints: number[];
  surfaces: Surface[];
}

export interface Piece extends Surface {
  /** Positions, as it stands at the origin. */
  atRest: Float32Array;
}

export interface Body extends Design {
  pieces: Piece[];
  restPose: Float32Array;
  bounds: Box3;
  /** Metres of its longest side, which set the scale of the landscape and the camera. */
  size: number;
}

function poseStanding(amble: Amble, design: Design): Float32Array {
  const world = amble.world();
  try {
    const walker = world.add(design.rig, { height: design.height });
    return world.poseBuffer(design.rig, design.pose).write([walker]).slice();
  } finally {
    world.dispose();
  }
}

function placeVertices({ positions, entries, weights }: Surface, pose: Matrix4[]): Float32Array {
  const placed = new Float32Array(positions.length);
  const [point, sum] = [new Vector3(), new Vector3()];
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    sum.set(0, 0, 0);
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) {
      point.fromArray(positions, 3 * vertex).applyMatrix4(pose[entries[i]]);
      sum.addScaledVector(point, weights[i]);
    }
    sum.toArray(placed, 3 * vertex);
  }
  return placed;
}

export function createBody(amble: Amble, design: Design): Body {
  const restPose = poseStanding(amble, design);
  const matrices = design.joints.map((_, entry) => matrixAt(restPose, entry));
  const pieces = design.surfaces.map((surface) => ({
    ...surface,
    atRest: placeVertices(surface, matrices),
  }));
  const bounds = new Box3();
  for (const piece of pieces) bounds.union(new Box3().setFromArray(piece.atRest));
  return { ...design, pieces, restPose, bounds, size: Math.max(...bounds.getSize(new Vector3())) };
}

export function disposeBody(body: Body): void {
  body.rig.dispose();
  for (const piece of body.pieces) piece.paint?.map.dispose();
}

/** A surface while it is being gathered. */
export class Lists {
  readonly indices: number[] = [];
  readonly positions: number[] = [];
  readonly normals: number[] = [];
  readonly colors: number[] = [];
  readonly materials: number[] = [];
  readonly entries: number[] = [];
  readonly weights: number[] = [];

  get vertexCount(): number {
    return this.positions.length / 3;
  }

  finish(): Surface {
    return {
      indices: new Uint32Array(this.indices),
      positions: new Float32Array(this.positions),
      normals: new Float32Array(this.normals),
      colors: new Float32Array(this.colors),
      materials: new Float32Array(this.materials),
      entries: new Float32Array(this.entries),
      weights: new Float32Array(this.weights),
    };
  }
}

function addPart(lists: Lists, amble: Amble, part: Part): void {
  const { vertices, indices } = amble.shape(part.shape);
  const { color, metallic, roughness, glow } = part.material;
  const toJoint = matrixAt(part.matrix);
  const turn = new Matrix3().getNormalMatrix(toJoint);
  const wound = toJoint.determinant() < 0 ? indices.toReversed() : indices;
  for (const index of wound) lists.indices.push(lists.vertexCount + index);
  for (let i = 0; i < vertices.length; i += 6) {
    lists.positions.push(...new Vector3().fromArray(vertices, i).applyMatrix4(toJoint));
    lists.normals.push(...new Vector3().fromArray(vertices, i + 3).applyNormalMatrix(turn));
    lists.colors.push(color.r, color.g, color.b);
    lists.materials.push(metallic, roughness, glow);
    lists.entries.push(part.joint, 0, 0, 0);
    lists.weights.push(1, 0, 0, 0);
  }
}

/** All of a rig's parts as one surface, which its joints move. */
export function designFromParts(amble: Amble, rig: Rig): Design {
  const lists = new Lists();
  for (const part of rig.parts) addPart(lists, amble, part);
  const joints = rig.joints.map((_, joint) => joint);
  return { name: rig.name, rig, height: rig.height, pose: {}, joints, surfaces: [lists.finish()] };
}

export function builtInBody(amble: Amble, name: BodyName): Body {
  return createBody(amble, designFromParts(amble, amble.rig(name)));
}
