/** The repeating textures that the ground's and the sky's shaders paint from. */
import {
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  MathUtils,
  RepeatWrapping,
  RGBAFormat,
} from "three";

import { clouds, creases, startRandom } from "./noise.ts";

const GRAIN_SIDE = 512;
const PATCH_SIDE = 256;
const SKYLINE_WIDTH = 2048;
const BLADES = 42000;
const PEBBLES = 2600;
const [GRASS, EARTH, CLUMPS] = [0, 1, 3]; // channels of the grain

/** `paint` gives the four channels of a texel, each from 0 to 1. */
export function paintSquare(side: number, paint: (x: number, y: number) => number[]) {
  const texels = new Uint8ClampedArray(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    const channels = paint(i % side, Math.floor(i / side));
    for (let k = 0; k < 4; k++) texels[4 * i + k] = 255 * channels[k];
  }
  return texels;
}

export function tiling(texels: Uint8ClampedArray): DataTexture {
  const side = Math.sqrt(texels.length / 4);
  const texture = new DataTexture(new Uint8Array(texels.buffer), side, side);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = texture.needsUpdate = true;
  return texture;
}

function grainAt(x: number, y: number): number {
  return 4 * ((y & (GRAIN_SIDE - 1)) * GRAIN_SIDE + (x & (GRAIN_SIDE - 1)));
}

function paintBlade(grain: Uint8ClampedArray, random: () => number): void {
  const [x, y, angle] = [GRAIN_SIDE * random(), GRAIN_SIDE * random(), 2 * Math.PI * random()];
  const tone = 25 + 115 * random() + 0.28 * grain[grainAt(x, y) + CLUMPS];
  for (let i = 0, length = 2 + 6 * random(); i < length; i++)
    grain[grainAt(x + i * Math.cos(angle), y + i * Math.sin(angle)) + GRASS] = tone + 8 * i;
}

function paintPebble(grain: Uint8ClampedArray, random: () => number): void {
  const [x, y, tone] = [GRAIN_SIDE * random(), GRAIN_SIDE * random(), 128 + 100 * random()];
  const radius = 1 + 3.5 * random() ** 6;
  const reach = Math.floor(radius) + 2;
  for (let dy = -reach; dy <= reach; dy++)
    for (let dx = -reach; dx <= reach; dx++) {
      const out = Math.hypot(dx, dy) - radius;
      const at = grainAt(x + dx, y + dy) + EARTH;
      const rim = grain[at] * (0.6 + 0.4 * MathUtils.smoothstep(out, 0, 2));
      grain[at] = MathUtils.lerp(tone, rim, MathUtils.smoothstep(out, -0.7, 0.5));
    }
}

/** Grass, earth, rock and clumps, seen from close by. */
export function createGrain(): DataTexture {
  const random = startRandom(2);
  const grain = paintSquare(GRAIN_SIDE, (x, y) => {
    const grit = random() - 0.5;
    const clumps = clouds(x / GRAIN_SIDE, y / GRAIN_SIDE, 16, 4, 10);
    const rock = 0.12 + 0.8 * creases(x / GRAIN_SIDE, y / GRAIN_SIDE, 8, 4, 20) + 0.14 * grit;
    return [0.05 + 0.5 * clumps + 0.1 * grit, 0.7 - 0.45 * clumps + 0.18 * grit, rock, clumps];
  });
  for (let i = 0; i < BLADES; i++) paintBlade(grain, random);
  for (let i = 0; i < PEBBLES; i++) paintPebble(grain, random);
  return tiling(grain);
}

/** Dry grass, bare earth, crags and the clouds overhead. */
export function createPatches(): DataTexture {
  return tiling(
    paintSquare(PATCH_SIDE, (x, y) => {
      const [u, v] = [x / PATCH_SIDE, y / PATCH_SIDE];
      const crags = creases(u, v, 16, 4, 50);
      return [clouds(u, v, 8, 5, 30), clouds(u, v, 16, 4, 40), crags, clouds(u, v, 4, 6, 60)];
    }),
  );
}

/** The crest of a far range in each channel. */
export function createSkyline(): DataTexture {
  const crests = Uint16Array.from({ length: 4 * SKYLINE_WIDTH }, (_, i) => {
    const [u, v] = [(i >> 2) / SKYLINE_WIDTH, 0.137 + 0.271 * (i & 3)];
    return DataUtils.toHalfFloat(clouds(u, v, 8, 2, 70) * (1.2 - 0.8 * creases(u, v, 16, 5, 80)));
  });
  const texture = new DataTexture(crests, SKYLINE_WIDTH, 1, RGBAFormat, HalfFloatType);
  texture.wrapS = RepeatWrapping;
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
