import { structs } from "./abi.js";
import { Core, listFrom } from "./binding/core.js";
import {
  createGrid,
  createHeightFunction,
  createHills,
  createLevel,
  type Ground,
} from "./ground.js";
import { load, type Opener, type WasmSource } from "./load.js";
import { createPath, type Path } from "./path.js";
import { Rig } from "./rig.js";
import { rigFromSkeleton } from "./skeleton.js";
import type * as Data from "./types.js";
import { World, type WorldOptions } from "./world.js";

/** One instance of the module, with a memory of its own. It makes everything else. */
export class Amble {
  readonly version: string;
  /** The names of the built-in bodies. */
  readonly bodies: readonly Data.BodyName[];
  /** The names of the preset styles. The first is "natural". */
  readonly styles: readonly string[];
  readonly #core: Core;
  readonly #open: Opener;
  #extras: Promise<void> | undefined;

  private constructor(core: Core, open: Opener) {
    this.#core = core;
    this.#open = open;
    this.version = core.call("amble_version") ?? "";
    this.bodies = listFrom((i) => core.call("amble_builtin_name", i)) as Data.BodyName[];
    this.styles = listFrom((i) => core.call("amble_style_name", i));
  }

  /** @internal Bundlers know the very form of these two URLs, and copy their files along. */
  static async load(open: Opener, source: WasmSource | undefined): Promise<Amble> {
    const find = () => open(source ?? new URL("./amble.wasm", import.meta.url));
    return new Amble(await load("amble.wasm", find, (module) => Core.instantiate(module)), open);
  }

  /**
   * Loads extras.wasm, the package's own unless a source is given. Models and skeletons, levels,
   * posing, paths, routes, avoidance and snapshots need it. A second call waits for the first.
   */
  async loadExtras(source?: WasmSource): Promise<void> {
    const find = () => this.#open(source ?? new URL("./extras.wasm", import.meta.url));
    try {
      await (this.#extras ??= load("extras.wasm", find, (module) => this.#core.link(module)));
    } catch (error) {
      this.#extras = undefined; // so that it can be tried again
      throw error;
    }
  }

  /** Bytes that the module's memory has grown to. What is disposed of is reused, not given back. */
  get memoryBytes(): number {
    return this.#core.heap.bytes.length;
  }

  /** A built-in body. */
  rig(name: Data.BodyName): Rig {
    return new Rig(this.#core, this.#core.call("amble_rig_builtin", name, {}));
  }

  /** A body from your own bones. Its legs are found from their geometry. */
  rigFromSkeleton(options: Data.SkeletonOptions): Rig {
    return rigFromSkeleton(this.#core, options);
  }

  style(name: string): Data.Style {
    return this.#core.call("amble_style_preset", name);
  }

  /** A copy of the mesh that a rig's parts share. */
  shape(shape: Data.Shape): Data.ShapeMesh {
    const { heap } = this.#core;
    const size = this.#core.call("amble_shape_size", shape);
    const vertexBytes = size.vertices * structs.amble_vertex.size;
    const indexBytes = size.indices * Uint32Array.BYTES_PER_ELEMENT;
    return heap.scope(() => {
      const [vertices, indices] = [heap.scratch(vertexBytes), heap.scratch(indexBytes)];
      this.#core.call("amble_shape_mesh", shape, vertices, indices, size);
      return {
        vertices: new Float32Array(heap.bytes.slice(vertices, vertices + vertexBytes).buffer),
        indices: new Uint32Array(heap.bytes.slice(indices, indices + indexBytes).buffer),
      };
    });
  }

  /** Random hills. The same options always give the same bits. */
  hills(options: Data.HillsOptions = {}): Ground {
    return createHills(this.#core, options);
  }

  /** A height map, which is copied. */
  grid(options: Data.GridOptions): Ground {
    return createGrid(this.#core, options);
  }

  /** Triangles, which are copied, with floors, walls and ceilings. */
  level(options: Data.LevelOptions): Ground {
    return createLevel(this.#core, options);
  }

  /** Your own ground, which may change between steps. The function must not use a world. */
  heightFunction(height: Data.HeightFunction): Ground {
    return createHeightFunction(this.#core, height);
  }

  path(waypoints: readonly Data.Waypoint[]): Path {
    return createPath(this.#core, waypoints);
  }

  world(options: WorldOptions = {}): World {
    return new World(this.#core, options);
  }
}
