// These take plain types, so a result that changes its type, or may be undefined, stops the build.
import assert from "node:assert/strict";

import { AmbleError, type Matrix, type Status, type Vec3, type World } from "amble";

export function is(actual: boolean, wanted: boolean): void;
export function is(actual: number, wanted: number): void;
export function is(actual: string, wanted: string): void;
export function is(actual: unknown, wanted: unknown): void {
  assert.equal(actual, wanted);
}

export function within(actual: number, low: number, high: number): void {
  assert.ok(actual >= low && actual <= high, `${actual} is not from ${low} to ${high}`);
}

export function near(actual: number, wanted: number, slack = 1e-3): void {
  within(actual, wanted - slack, wanted + slack);
}

export function isAt(actual: Vec3, x: number, y: number, z: number, slack = 1e-3): void {
  near(actual.x, x, slack);
  near(actual.y, y, slack);
  near(actual.z, z, slack);
}

export function translationOf(matrix: Matrix): Vec3 {
  const floats: Float32Array = matrix;
  is(floats.length, 12);
  return { x: floats[3], y: floats[7], z: floats[11] };
}

export function refuses(status: Status, action: () => unknown): void {
  assert.throws(action, (error) => error instanceof AmbleError && error.status === status);
}

export function play(world: World, seconds: number): void {
  for (let tick = 0; tick < seconds * 60; tick++) world.step(1 / 60);
}
