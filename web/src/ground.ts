import * as check from "./binding/checks.js";
import type { Core } from "./binding/core.js";
import { Allocated } from "./handle.js";
import { SKY } from "./place.js";
import type { Grid, GridOptions, HeightFunction, HillsOptions, LevelOptions } from "./types.js";

/** What walkers stand on. Worlds may share it. */
export class Ground extends Allocated {
  /** Its samples, if it is a grid, as hills are. */
  readonly grid: Readonly<Grid> | undefined;
  readonly #callback: number;

  /** @internal */
  constructor(core: Core, address: number, callback = 0) {
    super(core, "ground", address);
    this.#callback = callback;
    const grid = core.call("amble_ground_grid", address);
    let view: Float32Array | undefined;
    const heights = (start: number, length: number) => {
      this.requireLive();
      return (view = core.heap.floats(start, length, view));
    };
    this.grid = grid && {
      ...grid,
      get heights() {
        return heights(grid.heights, grid.columns * grid.rows);
      },
    };
  }

  /** The height of the floor at or below `y`, or with no `y` the topmost. NaN if there is none. */
  height(x: number, z: number, y = SKY): number {
    const from = { x: check.finite(x, "x"), y: check.finite(y, "y"), z: check.finite(z, "z") };
    return this.core.call("amble_ground_height", this.address, from, 0);
  }

  /** @internal */
  protected destroy(): void {
    this.core.call("amble_ground_destroy", this.address);
    this.core.callbacks.remove(this.#callback);
  }
}

export function createHills(core: Core, options: HillsOptions): Ground {
  check.options(options, "options", ["seed", "passes", "samples", "cell"]);
  return new Ground(core, core.call("amble_hills_create", options));
}

export function createGrid(core: Core, options: GridOptions): Ground {
  check.options(options, "options", ["columns", "rows", "cellX", "cellZ", "heights"]);
  const columns = check.whole(options.columns, "columns", 2, check.MOST_INT);
  const rows = check.whole(options.rows, "rows", 2, check.MOST_INT);
  check.count(options.heights, "heights", columns, rows);
  return core.heap.scope(() => {
    const heights = core.array("f32", options.heights, "heights");
    return new Ground(core, core.call("amble_grid_create", { ...options, heights }));
  });
}

export function createLevel(core: Core, options: LevelOptions): Ground {
  check.options(options, "options", ["positions", "indices", "tags"]);
  const { positions, indices, tags } = options;
  const vertexCount = check.count(positions, "positions", 3);
  const triangleCount =
    indices === undefined
      ? check.count(positions, "positions", 9)
      : check.count(indices, "indices", 3);
  if (tags !== undefined) check.count(tags, "tags", 1, triangleCount);
  const address = core.heap.scope(() =>
    core.call("amble_mesh_ground_create", {
      vertexCount,
      triangleCount,
      vertices: core.array("f32", positions, "positions"),
      indices: indices && core.array("u32", indices, "indices"),
      tags: tags && core.array("u32", tags, "tags"),
    }),
  );
  return new Ground(core, address);
}

export function createHeightFunction(core: Core, height: HeightFunction): Ground {
  if (typeof height !== "function") check.refuse("the height function", "a function", height);
  const context = core.callbacks.add(height);
  try {
    return new Ground(core, core.call("amble_callback_ground_create", { context }), context);
  } catch (error) {
    core.callbacks.remove(context);
    throw error;
  }
}
