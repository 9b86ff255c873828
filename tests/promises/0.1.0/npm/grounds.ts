import type * as A from "amble";

import { is, near, refuses, within } from "./checks.js";

function gridOf(ground: A.Ground): Readonly<A.Grid> {
  if (!ground.grid) throw new Error("it is not a grid");
  return ground.grid;
}

function hills(amble: A.Amble): void {
  is(gridOf(amble.hills()).columns, 257);
  const none: A.HillsOptions = {};
  is(gridOf(amble.hills(none)).cellX, 1);
  const ground = amble.hills({ seed: 2, passes: 10, samples: 33, cell: 0.5 });
  const { columns, rows, cellX, cellZ, lowest, highest } = gridOf(ground);
  is(columns * rows, 33 * 33);
  is(cellX * cellZ, 0.25);
  within(ground.height(1, 1), lowest, highest);
  ground.dispose();
  is(ground.disposed, true);
}

function grids(amble: A.Amble): void {
  const least: A.GridOptions = { columns: 3, rows: 2, heights: [0, 0, 0, 1, 1, 1] };
  near(amble.grid(least).height(1, 0.25), 0.75);
  const heights = Float32Array.from(least.heights);
  const ground = amble.grid({ ...least, cellX: 2, cellZ: 4, heights });
  near(ground.height(2, 1), 0.75);
  is(ground.height(3, 0), NaN);
  const view: Float32Array = gridOf(ground).heights;
  is(view[3], 1);
  refuses("invalid", () => amble.grid({ ...least, rows: 3 }));
}

function levels(amble: A.Amble): void {
  const floor = (y: number) => [-9, y, -9, 9, y, -9, 0, y, 9];
  const least: A.LevelOptions = { positions: [...floor(0), ...floor(3)] };
  const storeys = amble.level(least);
  near(storeys.height(0, 0), 3);
  near(storeys.height(0, 0, 2), 0);
  is(storeys.grid === undefined, true);
  const positions = Float32Array.from(least.positions);
  near(amble.level({ positions, indices: Uint16Array.of(0, 1, 2), tags: [7] }).height(0, 0), 0);
  near(amble.level({ positions, indices: [3, 4, 5], tags: Uint32Array.of(7) }).height(0, 0), 3);
}

function functions(amble: A.Amble): void {
  const slope: A.HeightFunction = (x: number, z: number, y: number) => (y < -50 ? NaN : x + 2 * z);
  const ground = amble.heightFunction(slope);
  near(ground.height(1, 2), 5);
  is(ground.height(1, 2, -100), NaN);
}

export function grounds(amble: A.Amble): void {
  for (const part of [hills, grids, levels, functions]) part(amble);
}
