import * as check from "./binding/checks.js";
import { MATRIX_FLOATS } from "./binding/codec.js";
import { Handle, owned } from "./handle.js";
import { Path } from "./path.js";
import { pointOf, SKY } from "./place.js";
import type { Rig } from "./rig.js";
import { TRANSFORM_FLOATS } from "./skeleton.js";
import type * as Data from "./types.js";
import type { World } from "./world.js";

const RECORD = ["position", "heading", "velocity", "command", "style"] as const;
const TRIP = ["seconds", "speed", "facing", "offset", "stopShort", "flank"] as const;

/** One body in a world. A joint is given by its index or its name. */
export class Walker extends Handle {
  #matrices: Float32Array | undefined;
  #bones: Float32Array | undefined;
  #bonesAddress = 0;
  #path: Path | undefined;

  /** @internal */
  constructor(
    readonly world: World,
    readonly rig: Rig,
    /** Names it in its world, and in that world's snapshots. */
    readonly id: bigint,
  ) {
    super(world.core, "walker");
    rig.users.add(this);
  }

  /** The first two arguments of every call. */
  get #self(): [world: number, walker: bigint] {
    this.requireLive();
    return [this.world.address, this.id];
  }

  // ---- Reading it ----

  /**
   * 12 floats for each joint, which lead from it to the world less its origin. This is a view on
   * the module's memory, which can move: read the property each frame, and do not keep the array.
   */
  get matrices(): Float32Array {
    const address = this.core.call("amble_walker_matrices", ...this.#self);
    const length = MATRIX_FLOATS * this.rig.joints.length;
    return (this.#matrices = this.core.heap.floats(address, length, this.#matrices));
  }

  /**
   * Works out its pose as its skeleton's own transforms, ten floats each as they were given: one
   * for each bone, and last the root motion. This is a view, as `matrices` is.
   */
  bones(): Float32Array {
    const [world, id] = this.#self;
    const count = this.rig.bones.length;
    const bytes = TRANSFORM_FLOATS * Float32Array.BYTES_PER_ELEMENT;
    const start = (this.#bonesAddress ||= this.core.heap.allocate((count + 1) * bytes));
    this.core.call("amble_walker_get_bones", world, id, start + count * bytes, start, count);
    this.#bones = this.core.heap.floats(start, (count + 1) * TRANSFORM_FLOATS, this.#bones);
    return this.#bones;
  }

  get state(): Data.WalkerState {
    return this.core.call("amble_walker_get_state", ...this.#self);
  }

  /** Metres round its position that avoidance keeps clear for it. */
  get radius(): number {
    return this.core.call("amble_walker_radius", ...this.#self);
  }

  /** The step that one of its rig's legs is taking, or took last. */
  legStep(leg: number): Data.Step {
    const step = this.core.call("amble_walker_get_step", ...this.#self, leg);
    const { number, planted, progress, duration } = step;
    return { number, planted, progress, duration };
  }

  /** Where a marker is now, in the same space as `matrices`. */
  marker(name: string): Data.Matrix {
    return this.core.call("amble_walker_get_marker", ...this.#self, name);
  }

  // ---- Driving it ----

  /** Holds until the next. What it leaves out is 0, so `{}` stops the walker. */
  command(command: Partial<Data.Command>): void {
    this.core.call("amble_walker_command", ...this.#self, command);
  }

  /** Rises by `height`, up to twice its leg's length. It does nothing in the air. */
  jump(height: number): void {
    this.core.call("amble_walker_jump", ...this.#self, height);
  }

  /** Adds a horizontal velocity, which it steps to recover from. */
  shove(velocity: Data.Vec3): void {
    this.core.call("amble_walker_shove", ...this.#self, velocity);
  }

  /** Moves it at once, in mid-stride, to the ground at a place. */
  teleport(at: Data.Place, heading = this.state.heading): void {
    this.core.call("amble_walker_teleport", ...this.#self, pointOf(at, "at", SKY), heading);
  }

  /** Your controller says before each step where its feet will be. A command ends this. */
  follow(position: Data.Vec3, heading: number): void {
    this.core.call("amble_walker_follow", ...this.#self, position, heading);
  }

  /** A path from where it is to a goal, over ground that its limits allow. Dispose of it after. */
  route(goal: Data.Place): Path {
    const undo = (path: number) => this.core.call("amble_path_destroy", path);
    const def = { goal: pointOf(goal, "goal", NaN) };
    return new Path(this.core, this.core.make(undo, "amble_route_find", ...this.#self, def));
  }

  /** Walks to the path's first point, along it, and to a stop. A command ends the trip. */
  travel(path: Path, options: Data.TripOptions = {}): void {
    const { address } = owned(this.core, path, Path, "path");
    const def = { ...check.options(options, "options", TRIP), path: address };
    const hold = () => this.holdPath(path);
    // A trip that has begun stands even if a height function threw, so its path is held either way.
    this.core.make(hold, "amble_walker_travel", ...this.#self, def);
    hold();
  }

  get trip(): Data.Trip {
    const { phase, next, distance } = this.core.call("amble_walker_get_trip", ...this.#self);
    return { phase, next, distance };
  }

  /** Marches in step: its left foot lands when the world's time is `at` plus whole cycles. */
  keepTime(cycle: number, at = 0): void {
    this.core.call("amble_walker_keep_time", ...this.#self, cycle, at);
  }

  // ---- How it walks ----

  get style(): Data.Style {
    return this.core.call("amble_walker_get_style", ...this.#self);
  }

  /** A preset's name, or whatever differs from the natural style. */
  setStyle(style: string | Partial<Data.Style>): void {
    const values = typeof style === "string" ? this.core.call("amble_style_preset", style) : style;
    this.core.call("amble_walker_set_style", ...this.#self, values);
  }

  setGait(gait: Data.Gait): void {
    this.core.call("amble_walker_set_gait", ...this.#self, gait);
  }

  get limits(): Data.Limits {
    return this.core.call("amble_walker_get_limits", ...this.#self);
  }

  /** What it leaves out stays as it is. */
  setLimits(limits: Partial<Data.Limits>): void {
    const all = { ...this.limits, ...check.defined(limits, "limits") };
    this.core.call("amble_walker_set_limits", ...this.#self, all);
  }

  get detail(): Data.Detail {
    return this.core.call("amble_walker_detail", ...this.#self);
  }

  /** It walks on the same at any detail. */
  setDetail(detail: Data.Detail): void {
    this.core.call("amble_walker_set_detail", ...this.#self, detail);
  }

  // ---- Posing it ----

  /** Holds a joint at these angles, within its limits, easing in over `seconds`. */
  pose(joint: number | string, angles: Data.Vec3, seconds = 0): void {
    this.core.call("amble_walker_pose", ...this.#self, this.rig.jointIndex(joint), angles, seconds);
  }

  /** Keeps a joint pointing at a target. With no joint, the torso, head, arms and mounts do. */
  aim(target: Data.Vec3, options: { joint?: number | string; seconds?: number } = {}): void {
    const { joint = -1, seconds = 0 } = check.options(options, "options", ["joint", "seconds"]);
    this.core.call("amble_walker_aim", ...this.#self, this.rig.jointIndex(joint), target, seconds);
  }

  /** Gives a posed or aimed joint back to the gait, or with no joint all of them. */
  release(joint: number | string = -1, seconds = 0): void {
    this.core.call("amble_walker_release", ...this.#self, this.rig.jointIndex(joint), seconds);
  }

  /** The angles that a joint has now, whoever set them. */
  angles(joint: number | string): Data.Vec3 {
    return this.core.call("amble_walker_get_angles", ...this.#self, this.rig.jointIndex(joint));
  }

  // ---- Saving it ----

  get record(): Data.WalkerRecord {
    const flat = this.core.call("amble_walker_get_record", ...this.#self);
    const { position, heading, velocity, command, ...style } = flat;
    return { position, heading, velocity, command, style };
  }

  /** Puts it on the ground at that place, in mid-stride. This ends a trip, follow mode or a jump. */
  setRecord(record: Data.WalkerRecord): void {
    const { position, heading, velocity, command, style } = check.options(record, "record", RECORD);
    this.core.call("amble_walker_set_record", ...this.#self, {
      ...this.core.call("amble_style_preset", "natural"),
      ...check.defined(style, "style"),
      position: check.object(position, "position"),
      heading: check.number(heading, "heading"),
      velocity: check.object(velocity, "velocity"),
      command: check.object(command, "command"),
    });
  }

  /** @internal */
  holdPath(path: Path | undefined): void {
    this.#path?.users.delete(this);
    this.#path = path;
    path?.users.add(this);
  }

  /** @internal Lets go of all that it holds, once the module no longer has it. */
  forget(): void {
    this.holdPath(undefined);
    this.rig.users.delete(this);
    this.core.heap.free(this.#bonesAddress);
    this.world.roster.delete(this.id);
    this.markDisposed();
  }

  /** @internal */
  protected destroy(): void {
    this.core.call("amble_walker_remove", ...this.#self);
    this.forget();
  }
}
