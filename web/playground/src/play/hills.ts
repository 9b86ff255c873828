/** amble's hills, made endless: a tile whose edges meet, laid three times each way. */
import type { Amble, Ground } from "amble";
import { MathUtils } from "three";

/** Cells along a side of the tile. */
export const PERIOD = 512;
const OVERLAP = 128; // cells over which each edge fades into the opposite one
const GROWN = PERIOD + OVERLAP + 1;
const LAID = 3 * PERIOD + 1;

/** The two lines of the grown hills that make a line of the tile, and the second's share. */
function sourcesOf(line: number): [number, number, number] {
  const first = (line + (GROWN - 1) / 2) % PERIOD;
  const share = 1 - MathUtils.smoothstep(first, 0, OVERLAP);
  return [first, share > 0 ? first + PERIOD : first, share];
}

function growTile(amble: Amble, seed: number, cell: number): Float32Array {
  const grown = amble.hills({ seed, cell, samples: GROWN });
  const heights = grown.grid?.heights ?? [];
  const lines = Array.from({ length: PERIOD }, (_, line) => sourcesOf(line));
  const tile = new Float32Array(PERIOD * PERIOD);
  lines.forEach(([top, bottom, down], z) => {
    lines.forEach(([left, right, across], x) => {
      tile[z * PERIOD + x] = MathUtils.lerp(
        MathUtils.lerp(heights[top * GROWN + left], heights[top * GROWN + right], across),
        MathUtils.lerp(heights[bottom * GROWN + left], heights[bottom * GROWN + right], across),
        down,
      );
    });
  });
  grown.dispose();
  return tile;
}

export class Hills {
  /** Heights, row by row, starting at the origin. */
  readonly tile: Float32Array;
  /** Metres after which the hills repeat. */
  readonly period: number;
  readonly lowest: number;
  readonly highest: number;
  readonly ground: Ground;

  constructor(
    amble: Amble,
    readonly seed: number,
    readonly cell: number,
  ) {
    this.tile = growTile(amble, seed, cell);
    this.period = PERIOD * cell;
    this.lowest = this.tile.reduce((a, b) => Math.min(a, b));
    this.highest = this.tile.reduce((a, b) => Math.max(a, b));
    const heights = new Float32Array(LAID * LAID);
    const middle = (LAID - 1) / 2;
    for (let z = 0; z < LAID; z++)
      for (let x = 0; x < LAID; x++) heights[z * LAID + x] = this.sample(x - middle, z - middle);
    this.ground = amble.grid({ columns: LAID, rows: LAID, cellX: cell, cellZ: cell, heights });
  }

  /** The height so many whole cells from the origin. */
  sample(x: number, z: number): number {
    return this.tile[(z & (PERIOD - 1)) * PERIOD + (x & (PERIOD - 1))];
  }

  /** The coordinate on the middle tile that has the same hills as this one. */
  wrap(coordinate: number): number {
    return coordinate - this.period * Math.round(coordinate / this.period);
  }
}
