import * as check from "./binding/checks.js";
import { listFrom, type Core } from "./binding/core.js";
import { Ground } from "./ground.js";
import { Allocated, owned } from "./handle.js";
import { pointOf, SKY } from "./place.js";
import { PoseBuffer } from "./pose-buffer.js";
import { Rig } from "./rig.js";
import type { PoseBufferOptions, Vec3, WalkerOptions } from "./types.js";
import { Walker } from "./walker.js";

export interface WorldOptions {
  /** The default is an endless plane at Y = 0. */
  ground?: Ground;
  /** Matrices are relative to it, so keep it near what you look at. */
  origin?: Vec3;
  /** How many events one step can report: 256 unless given, and 0 turns them off. */
  maxEvents?: number;
}

export interface WalkerEvent {
  kind: "footfall" | "lift-off" | "blocked" | "jumped" | "landed";
  walker: Walker;
  time: number;
  /** Or -1 for an event of the whole body. */
  leg: number;
  /** Of the sole, or of the walker. */
  place: Vec3;
  normal: Vec3;
  /** Of the body, rise or fall included. */
  speed: number;
  /** Of the level's triangle there. */
  tag: number;
}

const DEFAULT_EVENTS = 256;
/** @internal */
export const WALKER_OPTIONS = ["height", "at", "heading", "command", "seed", "reaction"] as const;

function create(core: Core, options: WorldOptions): number {
  check.options(options, "options", ["ground", "origin", "maxEvents"]);
  const { ground, origin, maxEvents = DEFAULT_EVENTS } = options;
  if (ground !== undefined) owned(core, ground, Ground, "ground");
  return core.call("amble_world_create", { ground: ground?.address, origin, maxEvents });
}

/** Walkers on one ground, with one clock. Disposing of it takes them and its pose buffers along. */
export class World extends Allocated {
  readonly ground: Ground | undefined;
  /** @internal */
  readonly roster = new Map<bigint, Walker>();
  /** @internal */
  readonly poseBuffers = new Set<PoseBuffer>();

  /** @internal */
  constructor(core: Core, options: WorldOptions) {
    super(core, "world", create(core, options));
    this.ground = options.ground;
    this.ground?.users.add(this);
  }

  /** @internal */
  override get address(): number {
    this.core.callbacks.requireIdle();
    return super.address;
  }

  /** The new walker is already standing and posed. Dispose of it to remove it. */
  add(rig: Rig, options: WalkerOptions = {}): Walker {
    const { at, ...rest } = check.options(options, "options", WALKER_OPTIONS);
    const world = this.address;
    const undo = (id: bigint) => this.core.call("amble_walker_remove", world, id);
    const id = this.core.make(undo, "amble_walker_add", world, {
      ...rest,
      rig: owned(this.core, rig, Rig, "rig").address,
      at: at === undefined ? undefined : pointOf(at, "at", SKY),
    });
    return this.#enrol(rig, id);
  }

  /** A new array of them all. */
  get walkers(): Walker[] {
    this.requireLive();
    return [...this.roster.values()];
  }

  /** Moves and poses every walker. How the time is cut into steps does not change the walk. */
  step(seconds: number): void {
    this.core.call("amble_world_step", this.address, seconds);
  }

  get time(): number {
    return this.core.call("amble_world_time", this.address);
  }

  /** What happened during the last step to walkers that are still here, in order of time. */
  events(): WalkerEvent[] {
    const events = listFrom((i) => this.core.call("amble_world_event", this.address, i));
    return events.flatMap((event) => {
      const walker = this.roster.get(event.walker);
      return walker ? { ...event, walker } : [];
    });
  }

  /** How many more events the last step had than `maxEvents`. */
  get eventsLost(): number {
    return this.core.call("amble_world_events_lost", this.address);
  }

  get origin(): Vec3 {
    return this.core.call("amble_world_origin", this.address);
  }

  /** Changes the matrices, never the walk. */
  setOrigin(origin: Vec3): void {
    this.core.call("amble_world_set_origin", this.address, origin);
  }

  /** While it is on, walkers slow or step aside so as not to touch. */
  setAvoidance(on: boolean): void {
    this.core.call("amble_world_set_avoidance", this.address, on);
  }

  /** A buffer for the poses of many walkers of one rig. */
  poseBuffer(rig: Rig, options: PoseBufferOptions = {}): PoseBuffer {
    this.requireLive();
    const poses = new PoseBuffer(this, owned(this.core, rig, Rig, "rig"), options);
    this.poseBuffers.add(poses);
    return poses;
  }

  /** All of its state but the rigs and the ground. Only this release can restore it. */
  snapshot(): Uint8Array {
    const { heap } = this.core;
    const size = this.core.call("amble_world_snapshot_size", this.address);
    return heap.scope(() => {
      const start = heap.scratch(size);
      const written = this.core.call("amble_world_save", this.address, start, size);
      return heap.bytes.slice(start, start + written);
    });
  }

  /**
   * Goes back to a snapshot, and on from there with the same bits. Walkers that it lacks are
   * disposed of, and those that it brings back are new objects in `walkers`. `rigs` are those that
   * it needs and no walker here has any more. One that is cut or altered changes nothing.
   */
  restore(snapshot: Uint8Array, rigs: readonly Rig[] = []): void {
    if (!(snapshot instanceof Uint8Array)) check.refuse("the snapshot", "a Uint8Array", snapshot);
    const given = Array.from(check.list(rigs, "rigs"), (rig) => owned(this.core, rig, Rig, "rig"));
    const addresses = given.map((rig) => rig.address);
    this.core.heap.scope(() => {
      const bytes = this.core.heap.scratchCopy(snapshot);
      const list = this.core.array("u32", addresses, "rigs");
      this.core.call(
        "amble_world_restore",
        this.address,
        bytes,
        snapshot.length,
        list,
        given.length,
      );
    });
    this.#matchRoster([...given, ...this.walkers.map((walker) => walker.rig)]);
  }

  #ids(): Set<bigint> {
    const { heap } = this.core;
    const count = this.core.call("amble_world_walkers", this.address, 0, 0);
    return heap.scope(() => {
      const start = heap.scratch(count * BigUint64Array.BYTES_PER_ELEMENT);
      this.core.call("amble_world_walkers", this.address, start, count);
      return new Set(new BigUint64Array(heap.bytes.buffer, start, count));
    });
  }

  /** Makes the objects agree with the module's walkers, whose rigs are all among `rigs`. */
  #matchRoster(rigs: readonly Rig[]): void {
    const byAddress = new Map(rigs.map((rig) => [rig.address, rig]));
    const rigOf = (id: bigint) =>
      byAddress.get(this.core.call("amble_walker_rig", this.address, id));
    for (const walker of this.roster.values()) {
      walker.holdPath(undefined); // the world has its own copies now
      if (rigOf(walker.id) !== walker.rig) walker.forget();
    }
    for (const id of this.#ids()) {
      const rig = this.roster.has(id) ? undefined : rigOf(id);
      if (rig) this.#enrol(rig, id);
    }
  }

  #enrol(rig: Rig, id: bigint): Walker {
    const walker = new Walker(this, rig, id);
    this.roster.set(id, walker);
    return walker;
  }

  /** @internal */
  protected destroy(): void {
    for (const poses of this.poseBuffers) poses.dispose();
    this.core.call("amble_world_destroy", this.address);
    for (const walker of this.roster.values()) walker.forget();
    this.ground?.users.delete(this);
  }
}
