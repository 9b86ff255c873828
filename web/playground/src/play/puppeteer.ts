/** The ten joints on the keys 0 to 9: picking one, turning it and giving it back. */
import type { Joint, Rig, Role, Walker } from "amble";
import { MathUtils } from "three";

const [LEFT, EITHER, RIGHT] = [1, 0, -1];
const EASING = 0.15; // seconds
const ARM: Role[] = ["shoulder", "elbow", "wrist"];

export const LANDMARKS: { name: string; role: Role; side: number }[] = [
  { name: "torso", role: "spine", side: EITHER },
  ...(["shoulder", "elbow", "hip", "knee"] as const).flatMap((role) => [
    { name: `left ${role}`, role, side: LEFT },
    { name: `right ${role}`, role, side: RIGHT },
  ]),
  { name: "head", role: "head", side: EITHER },
];

/** The joint for a key, or -1. A body in one piece has its root for a torso. */
export function findLandmark(rig: Rig, key: number): number {
  const { role, side } = LANDMARKS[key];
  const found = rig.joints.findIndex(
    (joint) => joint.role === role && (side === EITHER || joint.rest[3] * side > 0),
  );
  return found < 0 && role === "spine" ? 0 : found;
}

/** A torso or a head turns from side to side, and a limb swings back and forth. */
function axisOf(joint: Joint): "x" | "y" {
  const isLimb = joint.leg >= 0 || ARM.includes(joint.role);
  return !isLimb && joint.kind === "ball" && joint.low.y < joint.high.y ? "y" : "x";
}

export class Puppeteer {
  /** The key and the joint that are picked, or -1. */
  key = -1;
  joint = -1;

  constructor(private readonly walker: Walker) {}

  /** False if the body has no such joint. */
  pick(key: number): boolean {
    const joint = key < 0 ? -1 : findLandmark(this.walker.rig, key);
    if (key >= 0 && joint < 0) return false;
    this.key = key;
    this.joint = joint;
    return true;
  }

  /** In degrees, for the picked joint. */
  get dial(): { angle: number; low: number; high: number } | undefined {
    if (this.joint < 0) return undefined;
    const joint = this.walker.rig.joints[this.joint];
    const axis = axisOf(joint);
    const angle = this.walker.angles(this.joint)[axis];
    return { angle, low: joint.low[axis], high: joint.high[axis] };
  }

  turnTo(degrees: number): void {
    const dial = this.dial;
    if (!dial) return;
    const angles = this.walker.angles(this.joint);
    angles[axisOf(this.walker.rig.joints[this.joint])] = MathUtils.clamp(
      degrees,
      dial.low,
      dial.high,
    );
    this.walker.pose(this.joint, angles, 0);
  }

  turnBy(degrees: number): void {
    this.turnTo((this.dial?.angle ?? 0) + degrees);
  }

  release(): void {
    if (this.joint >= 0) this.walker.release(this.joint, EASING);
  }

  releaseAll(): void {
    this.walker.release(undefined, EASING);
    this.pick(-1);
  }

  /** Whether a joint moves with the picked one. */
  carries(joint: number): boolean {
    while (joint > this.joint) joint = this.walker.rig.joints[joint].parent;
    return this.joint >= 0 && joint === this.joint;
  }
}
