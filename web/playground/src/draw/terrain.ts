/** The hills as a mesh that follows the walker: the triangles it stands on nearby, fewer far off. */
import { BufferAttribute, BufferGeometry, type DataTexture, Group, Mesh, Vector3 } from "three";

import source from "../../../../src/render/shaders/ground.glsl";
import { type Hills, PERIOD } from "../play/hills.ts";
import { clouds } from "./noise.ts";
import { paintSquare, tiling } from "./patterns.ts";
import { createMaterial, frame } from "./programs.ts";

const STRIDES = [1, 2, 4, 16]; // cells between lines, in bands from the middle outward
const BAND_LINES = 32;
const SNAP = 16; // cells that the mesh moves by, so that far vertices keep their places
const HOLLOW_REACHES = [2, 6, 18]; // cells

/** The lines of each band along one axis, in cells from the middle. */
function layBands(): number[][] {
  let start = 0;
  return STRIDES.flatMap((stride) => {
    const lines = Array.from({ length: BAND_LINES + 1 }, (_, i) => start + i * stride);
    start += BAND_LINES * stride;
    return [lines, lines.map((line) => -line).reverse()];
  });
}

/** Cells are split as amble splits them. */
function joinLines(): BufferAttribute {
  const side = BAND_LINES + 1;
  const corners: number[] = [];
  for (let row = 0; row < BAND_LINES; row++)
    for (let at = row * side; at < row * side + BAND_LINES; at++)
      corners.push(at, at + side, at + side + 1, at, at + side + 1, at + 1);
  return new BufferAttribute(new Uint16Array(corners), 1);
}

/** The mean slope up to the ground around: positive in a hollow, and negative on a ridge. */
function hollowness(hills: Hills, x: number, z: number): number {
  let sum = 0;
  for (const reach of HOLLOW_REACHES) {
    const across = hills.sample(x - reach, z) + hills.sample(x + reach, z);
    const down = hills.sample(x, z - reach) + hills.sample(x, z + reach);
    sum += ((across + down) / 4 - hills.sample(x, z)) / (reach * hills.cell);
  }
  return sum / HOLLOW_REACHES.length;
}

/** Sun, sky, dryness and steepness. Hollows and low ground are lush, and ridges are dry. */
function paintLandscape(hills: Hills): DataTexture {
  const normal = new Vector3();
  const texels = paintSquare(PERIOD, (x, z) => {
    normal.x = hills.sample(x - 1, z) - hills.sample(x + 1, z);
    normal.z = hills.sample(x, z - 1) - hills.sample(x, z + 1);
    normal.setY(2 * hills.cell).normalize();
    const hollow = hollowness(hills, x, z);
    const altitude = (hills.sample(x, z) - hills.lowest) / (hills.highest - hills.lowest);
    const weather = clouds(x / PERIOD, z / PERIOD, 16, 3, 90);
    return [
      Math.sqrt(Math.max(normal.dot(frame.to_sun.value), 0)),
      (0.7 + 0.3 * normal.y) * (0.95 - 1.2 * Math.min(hollow, 0.2)),
      0.07 + 0.4 * altitude - 1.6 * hollow + 0.45 * weather,
      Math.sqrt(1 - normal.y * normal.y),
    ];
  });
  return tiling(texels);
}

interface Block {
  columns: number[];
  rows: number[];
  geometry: BufferGeometry;
}

export class Terrain {
  readonly group = new Group();
  private readonly blocks: Block[] = [];
  private middle = { x: NaN, z: NaN };

  constructor() {
    const material = createMaterial({
      vertex: source,
      fragment: source,
      options: ["SOFT_SHADOWS"],
    });
    const index = joinLines();
    for (const rows of layBands())
      for (const columns of layBands()) {
        const places = new Float32Array(3 * rows.length * columns.length);
        const geometry = new BufferGeometry().setIndex(index);
        geometry.setAttribute("position", new BufferAttribute(places, 3));
        this.blocks.push({ columns, rows, geometry });
        this.group.add(new Mesh(geometry, material));
      }
  }

  cover(hills: Hills): void {
    frame.landscape_map.value?.dispose();
    frame.landscape_map.value = paintLandscape(hills);
    frame.to_landscape.value.set(1 / hills.period, 1 / hills.period, 0.5 / PERIOD, 0.5 / PERIOD);
    this.middle = { x: NaN, z: NaN };
  }

  follow(hills: Hills, focus: Vector3): void {
    const x = SNAP * Math.round(focus.x / hills.cell / SNAP);
    const z = SNAP * Math.round(focus.z / hills.cell / SNAP);
    if (x === this.middle.x && z === this.middle.z) return;
    this.middle = { x, z };
    for (const block of this.blocks) this.drape(block, hills);
  }

  private drape({ columns, rows, geometry }: Block, hills: Hills): void {
    const { position } = geometry.attributes;
    for (let i = 0; i < position.count; i++) {
      const x = this.middle.x + columns[i % columns.length];
      const z = this.middle.z + rows[Math.floor(i / columns.length)];
      position.setXYZ(i, x * hills.cell, hills.sample(x, z), z * hills.cell);
    }
    position.needsUpdate = true;
    geometry.computeBoundingSphere();
  }
}
