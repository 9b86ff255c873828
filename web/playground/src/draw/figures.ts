/** Draws every walker of one body, in one call for each piece and level of detail. */
import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import {
  BufferAttribute,
  DataTexture,
  DoubleSide,
  FloatType,
  FrontSide,
  Frustum,
  Group,
  InstancedBufferAttribute,
  InstancedBufferGeometry,
  type IUniform,
  Mesh,
  type RawShaderMaterial,
  RGBAFormat,
  Sphere,
  Vector3,
} from "three";

import source from "../../../../src/render/shaders/body.glsl";
import type { Body, Piece } from "../play/body.ts";
import { MATRIX_FLOATS, matrixAt } from "../play/matrices.ts";
import { MOST_WALKERS, type Troop } from "../play/troop.ts";
import { createBulk } from "./bulk.ts";
import inputs from "./pieces.glsl";
import { createMaterial, frame } from "./programs.ts";

/** Each is for walkers of at least so many pixels, and may be off by so many body sizes. */
const LEVELS = [
  { pixels: 170, error: 0, lighting: "LIT_BY_PIXEL" },
  { pixels: 55, error: 0.01, lighting: "LIT_BY_VERTEX" },
  { pixels: 0, error: 0.035, lighting: "LIT_BY_VERTEX" },
];
const ROW_ENTRIES = 640; // of the palette: 1,920 texels, within what any WebGL 2 allows
const VIEW_MARGIN = 2; // body sizes out of view from which a shadow may still fall into it
const NORMAL_WEIGHT = 0.02; // body sizes that a turned normal counts as, when simplifying

export const figuresReady = MeshoptSimplifier.ready;

function simplify(piece: Piece, error: number, size: number): Uint32Array {
  if (error === 0) return piece.indices;
  const weights = Array<number>(3).fill(NORMAL_WEIGHT * size);
  const { indices, atRest, normals } = piece;
  return MeshoptSimplifier.simplifyWithAttributes(
    ...([indices, atRest, 3, normals, 3, weights, null, 0, error * size] as const),
    ["ErrorAbsolute", "Permissive", "Prune"],
  )[0];
}

/** The vertex attributes of pieces.glsl and body.glsl. */
function attributesOf(piece: Piece): Record<string, BufferAttribute> {
  const count = piece.positions.length / 3;
  return {
    position: new BufferAttribute(piece.positions, 3),
    normal: new BufferAttribute(piece.normals, 3),
    own_color: new BufferAttribute(piece.colors, 3),
    own_material: new BufferAttribute(piece.materials, 3),
    own_entries: new BufferAttribute(piece.entries, 4),
    own_weights: new BufferAttribute(piece.weights, 4),
    picked: new BufferAttribute(new Float32Array(count), 1),
    ...(piece.paint && { vertex_uv: new BufferAttribute(piece.paint.uvs, 2) }),
  };
}

function materialFor(piece: Piece, pass: string, shared: Record<string, IUniform>) {
  const { paint, isTwoSided } = piece;
  const options = [pass];
  if (piece.weights.some((weight, i) => i % 4 > 0 && weight > 0)) options.push("BLENDED");
  if (paint) options.push("PAINTED");
  if (paint?.cutoff) options.push("CUT_OUT");
  if (isTwoSided) options.push("TWO_SIDED");
  const material = createMaterial({
    vertex: inputs + source,
    fragment: source,
    options,
    uniforms: {
      ...shared,
      paint_map: { value: paint?.map ?? null },
      own_cutoff: { value: paint?.cutoff ?? 0 },
    },
  });
  material.side = isTwoSided ? DoubleSide : FrontSide;
  return material;
}

interface Level {
  walkers: InstancedBufferAttribute;
  meshes: Mesh<InstancedBufferGeometry, RawShaderMaterial>[];
  count: number;
}

export class Figures {
  /** As the eye sees them, and as the sun does. */
  readonly lit = new Group();
  readonly casting = new Group();
  private readonly levels: Level[] = [];
  private readonly attributes: Record<string, BufferAttribute>[];
  private readonly uniforms;
  /** The body at rest, and then each walker. */
  private palette = new Float32Array();

  constructor(readonly body: Body) {
    const bulk = createBulk(body.pieces, body.bounds);
    this.attributes = body.pieces.map(attributesOf);
    this.uniforms = {
      palette_map: { value: new DataTexture() },
      bulk_map: { value: bulk.map },
      body_to_bulk: { value: bulk.toMap },
    };
  }

  dispose(): void {
    this.lit.removeFromParent();
    for (const { geometry, material } of this.levels.flatMap((level) => level.meshes)) {
      geometry.dispose();
      material.dispose();
    }
    this.uniforms.palette_map.value.dispose();
    this.uniforms.bulk_map.value.dispose();
  }

  /** Lights the leader's vertices by how much the chosen joints move them. */
  highlight(isChosen: (joint: number) => boolean): void {
    const chosen = this.body.joints.map(isChosen);
    this.body.pieces.forEach(({ entries, weights }, index) => {
      const { picked } = this.attributes[index];
      picked.array.fill(0);
      entries.forEach((entry, i) => (picked.array[i >> 2] += chosen[entry] ? weights[i] : 0));
      picked.needsUpdate = true;
    });
  }

  update(troop: Troop): void {
    const count = troop.walkers.length;
    while (this.levels.length < (count > 1 ? LEVELS.length : 1)) this.addLevel();
    this.fitPalette(count);
    this.palette.set(troop.pose(), this.body.restPose.length);
    this.uniforms.palette_map.value.needsUpdate = true;

    for (const level of this.levels) level.count = 0;
    this.sortIntoLevels(count);
    for (const level of this.levels) {
      level.walkers.needsUpdate = true;
      for (const mesh of level.meshes) {
        mesh.geometry.instanceCount = level.count;
        mesh.visible = level.count > 0;
      }
    }
  }

  private fitPalette(count: number): void {
    const rows = Math.ceil(((count + 1) * this.body.joints.length) / ROW_ENTRIES);
    if (this.palette.length === rows * ROW_ENTRIES * MATRIX_FLOATS) return;
    this.palette = new Float32Array(rows * ROW_ENTRIES * MATRIX_FLOATS);
    this.palette.set(this.body.restPose);
    const map = this.uniforms.palette_map;
    map.value.dispose();
    map.value = new DataTexture(this.palette, 3 * ROW_ENTRIES, rows, RGBAFormat, FloatType);
  }

  /** Its pelvis says where a walker is, far sooner than asking each for its state. */
  private sortIntoLevels(count: number): void {
    const { size, height, joints, restPose } = this.body;
    const pelvis = joints.indexOf(Math.min(...joints));
    const matrix = matrixAt(restPose, pelvis).invert();
    const underPelvis = new Vector3().applyMatrix4(matrix);
    const frustum = new Frustum().setFromProjectionMatrix(frame.world_to_clip.value);
    const reach = new Sphere(new Vector3(), VIEW_MARGIN * size);
    for (let index = 0; index < count; index++) {
      const first = (index + 1) * joints.length;
      matrixAt(this.palette, first + pelvis, matrix);
      const feet = reach.center.copy(underPelvis).applyMatrix4(matrix);
      if (!frustum.intersectsSphere(reach)) continue;
      const pixels = (size * frame.focal_length.value) / feet.distanceTo(frame.eye.value);
      const leads = index === 0;
      const level = this.levels[LEVELS.findIndex((each) => leads || pixels >= each.pixels)];
      level.walkers.setXYZW(level.count++, feet.y, height, first, Number(leads));
    }
  }

  private addLevel(): void {
    const { error, lighting } = LEVELS[this.levels.length];
    const walkers = new InstancedBufferAttribute(new Float32Array(4 * MOST_WALKERS), 4);
    const meshes = this.body.pieces.flatMap((piece, index) => {
      const geometry = new InstancedBufferGeometry();
      geometry.attributes = { ...this.attributes[index], walker: walkers };
      geometry.setIndex(new BufferAttribute(simplify(piece, error, this.body.size), 1));
      const lit = new Mesh(geometry, materialFor(piece, lighting, this.uniforms));
      const casting = new Mesh(geometry, materialFor(piece, "FROM_SUN", this.uniforms));
      lit.frustumCulled = casting.frustumCulled = false;
      this.lit.add(lit);
      this.casting.add(casting);
      return [lit, casting];
    });
    this.levels.push({ walkers, meshes, count: 0 });
  }
}
