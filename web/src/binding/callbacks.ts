/** Answers the module's questions about the ground from the user's height functions. */
import { structs } from "../abi.js";
import { AmbleError } from "../error.js";
import type { HeightFunction } from "../types.js";
import { refuse } from "./checks.js";
import type { Heap } from "./heap.js";

const { amble_point: POINT, amble_vec3: VECTOR, amble_hit: HIT } = structs;

/** Metres to either side from which a slope is taken. */
const SLOPE_REACH = 0.005;
/** Each height function that asks another takes more of the module's stack. */
const DEEPEST_NESTING = 8;

function heightAt(height: HeightFunction, x: number, z: number, y: number): number {
  const answer: unknown = height(x, z, y);
  return typeof answer === "number" ? answer : refuse("a height", "a number or NaN", answer);
}

/** The gentler of the slopes to either side, so that a step or a hole nearby does not tilt it. */
function slopeBetween(before: number, here: number, after: number): number {
  const behind = (here - before) / SLOPE_REACH;
  const ahead = (after - here) / SLOPE_REACH;
  const slope = Number.isNaN(ahead) || Math.abs(behind) < Math.abs(ahead) ? behind : ahead;
  return Number.isFinite(slope) ? slope : 0;
}

export class Callbacks {
  readonly #heap: () => Heap;
  readonly #functions = new Map<number, HeightFunction>();
  #lastKey = 0;
  #depth = 0;
  #thrown: { value: unknown } | undefined;

  constructor(heap: () => Heap) {
    this.#heap = heap;
  }

  add(height: HeightFunction): number {
    this.#functions.set(++this.#lastKey, height);
    return this.#lastKey;
  }

  remove(key: number): void {
    this.#functions.delete(key);
  }

  /** The module is in the middle of a call while a height function runs. */
  requireIdle(): void {
    if (this.#depth > 0)
      throw new AmbleError(
        "invalid",
        "a height function must not use a world or dispose of things",
      );
  }

  takeThrown(): { value: unknown } | undefined {
    const thrown = this.#thrown;
    this.#thrown = undefined;
    return thrown;
  }

  /**
   * The module's one import. An exception must not unwind through C, so it is kept until the call
   * has ended, and until then there is no ground.
   */
  readonly lookDown = (
    key: number,
    origin: number,
    offsets: number,
    hits: number,
    count: number,
  ) => {
    const height = this.#functions.get(key);
    if (!height || this.#thrown) return;
    try {
      if (++this.#depth > DEEPEST_NESTING)
        throw new AmbleError("limit", `height functions may nest ${DEEPEST_NESTING} deep`);
      for (let i = 0; i < count; i++)
        this.#answer(height, origin, offsets + i * VECTOR.size, hits + i * HIT.size);
    } catch (value) {
      this.#thrown = { value };
    } finally {
      this.#depth--;
    }
  };

  #answer(height: HeightFunction, origin: number, offset: number, hit: number): void {
    let data = this.#heap().data;
    const along = (axis: "x" | "y" | "z") =>
      data.getFloat64(origin + POINT.fields[axis][0], true) +
      data.getFloat32(offset + VECTOR.fields[axis][0], true);
    const [x, y, z] = [along("x"), along("y"), along("z")];
    const near = (dx: number, dz: number) => heightAt(height, x + dx, z + dz, y);
    const here = near(0, 0);
    if (Number.isNaN(here)) return;
    const slopeX = slopeBetween(near(-SLOPE_REACH, 0), here, near(SLOPE_REACH, 0));
    const slopeZ = slopeBetween(near(0, -SLOPE_REACH), here, near(0, SLOPE_REACH));

    data = this.#heap().data; // the function may have grown the memory
    const normal = hit + HIT.fields.normal[0];
    const base = data.getFloat64(origin + POINT.fields.y[0], true);
    data.setFloat32(hit + HIT.fields.height[0], here - base, true);
    data.setFloat32(normal + VECTOR.fields.x[0], -slopeX, true);
    data.setFloat32(normal + VECTOR.fields.z[0], -slopeZ, true);
  }
}
