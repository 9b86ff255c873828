import { enums } from "./abi.js";
import { inPackageTerms } from "./advice.js";
import * as check from "./binding/checks.js";
import { listFrom, type Core } from "./binding/core.js";
import { AmbleError } from "./error.js";
import { Allocated } from "./handle.js";
import type { Bone, Command, Finding, Gait, Joint, Leg, Marker, Part, Vec3 } from "./types.js";

function heightOf(height: number): number {
  return check.finite(height, "height") >= 0 ? height : check.refuse("height", "0 or more", height);
}

/** A body: a tree of joints that carry parts. It never changes, and walkers share it. */
export class Rig extends Allocated {
  readonly name: string;
  readonly height: number;
  /** Along the bones from the hip, then down to the sole. */
  readonly legLength: number;
  readonly joints: readonly Readonly<Joint>[];
  readonly parts: readonly Readonly<Part>[];
  readonly legs: readonly Readonly<Leg>[];
  readonly markers: readonly Readonly<Marker>[];
  /** The skeleton's bones, as they were given. A built-in body has one for each joint. */
  readonly bones: readonly Readonly<Bone>[];
  /** What was found in its skeleton, and what was only guessed. */
  readonly findings: readonly Readonly<Finding>[];
  /** In its skeleton's space. */
  readonly up: Readonly<Vec3>;
  readonly forward: Readonly<Vec3>;
  /** The joint to aim for a look at something, or -1. */
  readonly head: number;
  /** Those that its legs allow. */
  readonly gaits: readonly Gait[];

  /** @internal */
  constructor(core: Core, address: number) {
    super(core, "rig", address);
    this.name = core.call("amble_rig_name", address) ?? "";
    this.height = core.call("amble_rig_height", address);
    this.legLength = core.call("amble_rig_leg_length", address);
    this.joints = listFrom((i) => core.call("amble_rig_joint", address, i));
    this.parts = listFrom((i) => core.call("amble_rig_part", address, i));
    this.legs = listFrom((i) => core.call("amble_rig_leg", address, i)).map(
      ({ jointCount, joints, ...leg }) => ({ joints: joints.slice(0, jointCount), ...leg }),
    );
    this.markers = listFrom((i) => core.call("amble_rig_marker", address, i));
    this.bones = listFrom((i) => core.call("amble_rig_bone", address, i));
    this.findings = listFrom((i) => core.call("amble_rig_finding", address, i)).map((finding) => ({
      ...finding,
      text: inPackageTerms(finding.text),
    }));
    const skeleton = core.call("amble_rig_skeleton", address);
    this.up = skeleton?.up ?? { x: 0, y: 1, z: 0 };
    this.forward = skeleton?.forward ?? { x: 0, y: 0, z: 1 };
    this.head = core.call("amble_rig_head", address);
    this.gaits = enums.amble_gait.filter((gait) => core.call("amble_rig_has_gait", address, gait));
  }

  /** The speed at which it walks most naturally, at this height or its own. */
  pace(height = 0): number {
    return this.core.call("amble_rig_pace", this.address, heightOf(height));
  }

  /** The most that it can do of each. Its walkers slow to these. */
  commandLimits(height = 0): Command {
    return this.core.call("amble_rig_command_limits", this.address, heightOf(height));
  }

  /** Seconds in which it steps once with each leg, at this speed or its pace. */
  cycle(height = 0, speed = 0): number {
    check.finite(speed, "speed");
    return this.core.call("amble_rig_cycle", this.address, heightOf(height), speed);
  }

  /** A joint's index, or -1. */
  findJoint(name: string): number {
    return this.core.call("amble_rig_find_joint", this.address, name);
  }

  /** @internal */
  jointIndex(joint: number | string): number {
    if (typeof joint !== "string") return joint;
    const index = this.findJoint(joint);
    if (index < 0) throw new AmbleError("invalid", `rig "${this.name}" has no joint "${joint}"`);
    return index;
  }

  /** @internal */
  protected destroy(): void {
    this.core.call("amble_rig_destroy", this.address);
  }
}
