/** Noise over the unit square that tiles, which the noise in three.js does not. */
import { MathUtils } from "three";

const LATTICE = 256; // the most waves across the square

/** Numbers from 0 to 1 that are the same on every visit. There is one such stream at a time. */
export function startRandom(seed: number): () => number {
  MathUtils.seededRandom(seed);
  return () => MathUtils.seededRandom();
}

const draw = startRandom(1);
const slopes = Float32Array.from({ length: 2 * LATTICE * LATTICE }, () => 2 * draw() - 1);

function rise(column: number, row: number, seed: number, dx: number, dy: number): number {
  const at = 2 * (((row + 37 * seed) % LATTICE) * LATTICE + ((column + 91 * seed) % LATTICE));
  return slopes[at] * dx + slopes[at + 1] * dy;
}

/** From about -0.5 to 0.5. */
function noise(u: number, v: number, waves: number, seed: number): number {
  const left = Math.floor(u * waves);
  const top = Math.floor(v * waves);
  const right = (left + 1) % waves;
  const bottom = (top + 1) % waves;
  const dx = u * waves - left;
  const dy = v * waves - top;
  const across = MathUtils.smoothstep(dx, 0, 1);
  return MathUtils.lerp(
    MathUtils.lerp(rise(left, top, seed, dx, dy), rise(right, top, seed, dx - 1, dy), across),
    MathUtils.lerp(
      rise(left, bottom, seed, dx, dy - 1),
      rise(right, bottom, seed, dx - 1, dy - 1),
      across,
    ),
    MathUtils.smoothstep(dy, 0, 1),
  );
}

/** Soft blotches, from about 0 to 1. */
export function clouds(u: number, v: number, waves: number, octaves: number, seed: number): number {
  let sum = 0.5;
  for (let i = 0, weight = 0.6; i < octaves; i++, weight *= 0.62)
    sum += weight * noise(u, v, waves << i, seed + i);
  return sum;
}

/** From 0 in sharp creases to about 1 between them. */
export function creases(
  u: number,
  v: number,
  waves: number,
  octaves: number,
  seed: number,
): number {
  let sum = 0;
  for (let i = 0, weight = 1.3; i < octaves; i++, weight *= 0.55)
    sum += weight * Math.abs(noise(u, v, waves << i, seed + i));
  return sum;
}
