import { MathUtils, Vector3, type Matrix4, type Object3D } from "three";

import { Amble } from "../amble.js";
import * as check from "../binding/checks.js";
import { AmbleError } from "../error.js";
import { Ground } from "../ground.js";
import type { Handle } from "../handle.js";
import type { Rig } from "../rig.js";
import type { HeightFunction, Place, SkeletonHints, WalkerOptions } from "../types.js";
import type { Walker } from "../walker.js";
import { WALKER_OPTIONS, World } from "../world.js";
import { groundFromObject } from "./ground.js";
import { isObject } from "./meshes.js";
import { applyPose, rememberPose } from "./pose.js";
import { rigFromModel } from "./skeleton.js";

/** Unless told, a model keeps its size, and sets off at its pace from where and how it stands. */
export interface ModelWalkerOptions extends WalkerOptions {
  /** Meshes are copied as they are now. The default is an endless plane at Y = 0. */
  ground?: Object3D | HeightFunction | Ground;
  /** In place of a ground: a world to share with other walkers. */
  world?: World;
  /** For a model whose legs, up or forward are not found rightly. */
  hints?: SkeletonHints;
}

const OPTIONS = ["ground", "world", "hints", ...WALKER_OPTIONS] as const;

/** The floor that the model is on, or if it is buried the topmost. */
function startOf(placement: Matrix4, height: number, ground: Ground | undefined): Place {
  const { x, y, z } = new Vector3().setFromMatrixPosition(placement);
  const waist = y + height / 2;
  const isBuried = !Number.isFinite(waist) || Number.isNaN(ground?.height(x, z, waist));
  return isBuried ? { x, z } : { x, y: waist, z };
}

function headingOf(placement: Matrix4, rig: Rig): number {
  const { x, z } = new Vector3().copy(rig.forward).transformDirection(placement);
  return MathUtils.radToDeg(Math.atan2(x, z));
}

/** Makes a three.js model walk. It owns the model's transform and its bones' until disposed of. */
export class ModelWalker {
  /** Drive, style and pose the model through this. */
  readonly walker: Walker;
  readonly rig: Rig;
  readonly world: World;
  /** The object that each of the rig's bones stands for. The first is the model. */
  readonly bones: readonly Object3D[];
  /** Guesses about the model that may be wrong, which `hints` or a `height` would settle. */
  readonly warnings: readonly string[];
  /** In the order in which they were made. */
  readonly #owned: Handle[] = [];
  #putBack: (() => void) | undefined;

  constructor(
    amble: Amble,
    readonly model: Object3D,
    options: ModelWalkerOptions = {},
  ) {
    if (!(amble instanceof Amble)) check.refuse("amble", "what `await loadAmble()` gives", amble);
    const { ground, world, hints, ...given } = check.options(options, "options", OPTIONS);
    if (world !== undefined && !(world instanceof World)) check.refuse("world", "a world", world);
    if (world && ground) throw new AmbleError("invalid", "give a ground or a world, not both");
    try {
      const { rig, bones, placement } = rigFromModel(amble, model, hints);
      [this.rig, this.bones] = [this.#own(rig), bones];
      this.warnings = rig.findings
        .filter(({ isWarning, isAboutSize }) => isWarning && !(isAboutSize && given.height))
        .map(({ text }) => text);
      this.world = world ?? this.#own(amble.world({ ground: this.#groundOf(amble, ground) }));
      const speed = rig.pace(given.height);
      this.walker = this.#own(
        this.world.add(rig, {
          ...given,
          at: given.at ?? startOf(placement, given.height ?? rig.height, this.world.ground),
          heading: given.heading ?? headingOf(placement, rig),
          command: given.command ?? { speed },
        }),
      );
      this.#putBack = rememberPose(bones);
      this.sync();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Steps its own world and poses the model. */
  update(seconds: number): void {
    this.walker.requireLive();
    // Were each model to step a shared world, two of them would walk twice as fast.
    if (!this.#owned.includes(this.world))
      throw new AmbleError("invalid", "its world is shared: step that once, then call sync()");
    this.world.step(seconds);
    this.sync();
  }

  /** Only poses the model. In a shared world, step that once and then call this for each model. */
  sync(): void {
    applyPose(this.bones, this.walker.bones(), this.world.origin);
  }

  /** Frees what it made, and puts the model back as it was handed over. */
  dispose(): void {
    this.#putBack?.();
    this.#putBack = undefined;
    for (const handle of [...this.#owned].reverse()) handle.dispose();
  }

  #own<T extends Handle>(handle: T): T {
    this.#owned.push(handle);
    return handle;
  }

  #groundOf(amble: Amble, ground: ModelWalkerOptions["ground"]): Ground | undefined {
    if (ground === undefined || ground instanceof Ground) return ground;
    if (typeof ground === "function") return this.#own(amble.heightFunction(ground));
    if (isObject(ground)) return this.#own(groundFromObject(amble, ground, this.model));
    return check.refuse(
      "ground",
      "an Object3D, a height function or one of amble's grounds",
      ground,
    );
  }
}
