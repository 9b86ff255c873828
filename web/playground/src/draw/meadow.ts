/** Tufts, flowers and stones round the walker. They are scenery: feet press them flat. */
import {
  BufferGeometry,
  DataTexture,
  DoubleSide,
  Float32BufferAttribute,
  FloatType,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  RedFormat,
  Triangle,
  Vector2,
  Vector3,
} from "three";

import fragment from "../../../../src/render/shaders/meadow.glsl";
import { type Hills, PERIOD } from "../play/hills.ts";
import vertex from "./meadow.glsl";
import { startRandom } from "./noise.ts";
import { createMaterial, frame } from "./programs.ts";

const TILE = 32; // cells; it divides the hills' period
const TUFTS = 4200;
const STONES = 110;
const BLADES = 5;
const TUFT_HEIGHT = 0.04; // body sizes, as is the next
const STONE_RADIUS = 0.026;
const FLOWER_SHARE = 0.08;
const SWAY = 0.18;

const TURF = [0, 0, 0, 0]; // takes the colour of the grass
const STONE = [0.24, 0.225, 0.195, 1];
const PETALS = [
  [0.85, 0.85, 0.75, 1],
  [0.9, 0.62, 0.05, 1],
];
const DIAMOND = [
  [-1, 0],
  [0, -0.7],
  [1, 0],
  [1, 0],
  [0, 0.7],
  [-1, 0],
];

/** The attributes of meadow.glsl. */
class Seedbed {
  readonly lists: Record<string, number[]> = { position: [], root: [], traits: [], own_color: [] };
  private readonly random = startRandom(3);
  private root: number[] = [];

  between(low: number, high: number): number {
    return MathUtils.lerp(low, high, this.random());
  }

  sow(lushness: number, sway: number): void {
    this.root = [this.random(), this.random(), lushness, sway];
  }

  add(position: Vector3, traits: [sun: number, sky: number, aside: number], color: number[]): void {
    this.lists.position.push(...position);
    this.lists.root.push(...this.root);
    this.lists.traits.push(...traits);
    this.lists.own_color.push(...color);
  }
}

function growTuft(bed: Seedbed): void {
  const height = TUFT_HEIGHT * bed.between(0.7, 1.35);
  const tone = bed.between(0.8, 1.25);
  const tip = new Vector3();
  bed.sow(bed.between(0.25, 0.5), SWAY);
  for (let i = 0; i < BLADES; i++) {
    const outward = new Vector3(bed.between(-height, height), 0, bed.between(-height, height));
    const foot = outward.clone().multiplyScalar(0.25);
    foot.y = -0.1 * height;
    tip.copy(outward).multiplyScalar(0.8).y = height * bed.between(0.5, 1.1);
    bed.add(foot, [0.5, 0.7, -0.1 * height], TURF);
    bed.add(foot, [0.7, 0.8, 0.1 * height], TURF);
    bed.add(tip, [1.6 * tone, 1.3 * tone, 0], TURF);
  }
  if (bed.between(0, 1) > FLOWER_SHARE) return;
  const petal = PETALS[Math.floor(bed.between(0, PETALS.length))];
  for (const [aside, up] of DIAMOND)
    bed.add(tip.clone().setY(tip.y + 0.13 * height * up), [1, 1, 0.13 * height * aside], petal);
}

/** A squashed ball, half buried and lit face by face. */
function layStone(bed: Seedbed): void {
  const radius = STONE_RADIUS * (0.35 + bed.between(0, 1) ** 3);
  const { position } = new IcosahedronGeometry(radius)
    .rotateX(bed.between(0, Math.PI))
    .scale(bed.between(1, 1.4), bed.between(0.6, 0.9), 1)
    .rotateY(bed.between(0, Math.PI)).attributes;
  const tone = bed.between(0.7, 1.2);
  const toSun = frame.to_sun.value;
  bed.sow(-1, 0);
  for (let i = 0; i < position.count; i += 3) {
    const face = new Triangle().setFromAttributeAndIndices(position, i, i + 1, i + 2);
    const sun = Math.max(face.getNormal(new Vector3()).dot(toSun), 0) / toSun.y;
    for (const corner of [face.a, face.b, face.c]) {
      const open = tone * (corner.y < 0.1 * radius ? 0.45 : 1);
      bed.add(corner, [sun * open, open, 0], STONE);
    }
  }
}

function growTile(): BufferGeometry {
  const bed = new Seedbed();
  for (let i = 0; i < TUFTS; i++) growTuft(bed);
  for (let i = 0; i < STONES; i++) layStone(bed);
  const geometry = new BufferGeometry();
  const vertices = bed.lists.position.length / 3;
  for (const [name, list] of Object.entries(bed.lists))
    geometry.setAttribute(name, new Float32BufferAttribute(list, list.length / vertices));
  return geometry;
}

export class Meadow {
  private readonly uniforms = {
    height_map: { value: new DataTexture(null, PERIOD, PERIOD, RedFormat, FloatType) },
    focus: { value: new Vector2() },
    cell: { value: 1 },
    tile: { value: 1 },
    time: { value: 0 },
  };
  readonly mesh = new Mesh(
    growTile(),
    createMaterial({ vertex, fragment, uniforms: this.uniforms }),
  );

  constructor() {
    this.mesh.frustumCulled = false;
    this.mesh.material.side = DoubleSide;
  }

  cover(hills: Hills): void {
    this.uniforms.height_map.value.image.data = hills.tile;
    this.uniforms.height_map.value.needsUpdate = true;
    this.uniforms.cell.value = hills.cell;
    this.uniforms.tile.value = TILE * hills.cell;
  }

  follow(focus: Vector3, time: number): void {
    this.uniforms.focus.value.set(focus.x, focus.z);
    this.uniforms.time.value = time;
  }
}
