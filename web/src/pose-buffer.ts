import * as check from "./binding/checks.js";
import { AmbleError } from "./error.js";
import { Handle, owned } from "./handle.js";
import type { Rig } from "./rig.js";
import type { PoseBufferOptions } from "./types.js";
import { Walker } from "./walker.js";
import type { World } from "./world.js";

const ID_BYTES = BigUint64Array.BYTES_PER_ELEMENT;
const GROWTH = 1.5; // so that a crowd that grows by ones seldom moves its buffer

function createFormat(rig: Rig, options: PoseBufferOptions): number {
  check.options(options, "options", ["space", "layout", "ofBones", "entries", "inverseBinds"]);
  const { core } = rig;
  const { entries, inverseBinds, ...plain } = options;
  const binds = inverseBinds === undefined ? undefined : check.list(inverseBinds, "inverseBinds");
  const count = entries === undefined ? binds?.length : check.count(entries, "entries", 1);
  if (binds && binds.length !== count)
    throw new AmbleError("invalid", `there are ${binds.length} inverse binds for ${count} entries`);
  return core.heap.scope(() =>
    core.call("amble_pose_format_create", {
      ...plain,
      rig: rig.address,
      count,
      entries: entries && core.array("i32", entries, "entries"),
      inverseBinds: binds && core.array("matrix", binds, "an inverse bind"),
    }),
  );
}

/** A buffer in the module's memory that takes many walkers' matrices, ready for instancing. */
export class PoseBuffer extends Handle {
  /** Floats from one walker's pose to the next. */
  readonly stride: number;
  readonly #world: World;
  readonly #format: number;
  readonly #bytes: number;
  /** Room for this many poses, and after them as many ids. */
  #capacity = 0;
  #buffer = 0;
  #view: Float32Array | undefined;

  /** @internal */
  constructor(
    world: World,
    readonly rig: Rig,
    options: PoseBufferOptions,
  ) {
    super(world.core, "pose buffer");
    this.#world = world;
    this.#format = createFormat(rig, options);
    this.#bytes = this.core.call("amble_pose_format_bytes", this.#format);
    this.stride = this.#bytes / Float32Array.BYTES_PER_ELEMENT;
    rig.users.add(this);
  }

  /**
   * Writes the poses of walkers of its rig, one after another. The result is a view on the module's
   * memory, and is the same object each frame until their number changes or the memory grows.
   */
  write(walkers: readonly Walker[]): Float32Array {
    this.requireLive();
    const world = this.#world.address;
    const count = check.list(walkers, "walkers").length;
    this.#reserve(count);
    const room = this.#capacity * this.#bytes;
    const ids = this.#buffer + room;
    const data = this.core.heap.data;
    for (let i = 0; i < count; i++)
      data.setBigUint64(ids + i * ID_BYTES, this.#idOf(walkers[i]), true);
    this.core.call(
      "amble_world_write_poses",
      world,
      this.#format,
      ids,
      count,
      this.#buffer,
      0,
      room,
    );
    return (this.#view = this.core.heap.floats(this.#buffer, count * this.stride, this.#view));
  }

  #idOf(given: unknown): bigint {
    const walker = owned(this.core, given, Walker, "walker");
    if (walker.world !== this.#world)
      throw new AmbleError("invalid", "a walker of the list is in another world");
    return walker.id;
  }

  #reserve(count: number): void {
    if (count <= this.#capacity) return;
    const capacity = Math.max(count, Math.ceil(GROWTH * this.#capacity));
    const buffer = this.core.heap.allocate(capacity * (this.#bytes + ID_BYTES));
    this.core.heap.free(this.#buffer);
    [this.#buffer, this.#capacity] = [buffer, capacity];
  }

  /** @internal */
  protected destroy(): void {
    this.core.call("amble_pose_format_destroy", this.#format);
    this.core.heap.free(this.#buffer);
    this.rig.users.delete(this);
    this.#world.poseBuffers.delete(this);
  }
}
