import * as check from "./binding/checks.js";
import type { Vec3 } from "./types.js";

/** Metres up: above everything, so that looking down from it finds the topmost floor. */
export const SKY = 1e9;

/** A place as a point, with `y` where it has none. */
export function pointOf(place: unknown, label: string, y: number): Vec3 {
  const given = check.object(place, label);
  return {
    x: check.number(given.x, `${label}.x`),
    y: given.y === undefined ? y : check.number(given.y, `${label}.y`),
    z: check.number(given.z, `${label}.z`),
  };
}
