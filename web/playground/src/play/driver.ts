/** Turns the keys that are held, and the stick, into a command. */
import type { Command } from "amble";
import { MathUtils, Vector2 } from "three";

import type { Troop } from "./troop.ts";

const STEERING = 60; // degrees a second
const STICK_STEERING = 2.5; // degrees a second, for each degree off course
const SHARPEST_STEERING = 110;
const STRAFE = 0.5; // of the natural pace, as is the next
const BACKWARD = 0.7;
const RUN = 0.6; // of the top speed
/** Shares of the stick's travel. */
const DEAD_ZONE = 0.12;
const FULL_WALK = 0.7;

export type Move = "forward" | "back" | "left" | "right" | "strafe left" | "strafe right" | "run";

export class Driver {
  /** It keeps walking with nothing held. */
  strolling = true;
  /** Within the unit circle, with +Y away from the camera. */
  readonly stick = new Vector2();
  /** By key, since two keys may make one move. */
  readonly held = new Map<string, Move>();

  /** `viewHeading` is the way that the camera looks. */
  command(troop: Troop, viewHeading: number): Command {
    const isPushed = this.stick.length() > DEAD_ZONE;
    if (isPushed || this.holds("forward") || this.holds("back")) this.strolling = false;
    return isPushed ? this.followStick(troop, viewHeading) : this.followKeys(troop);
  }

  private holds(move: Move): boolean {
    return [...this.held.values()].includes(move);
  }

  private between(positive: Move, negative: Move): number {
    return Number(this.holds(positive)) - Number(this.holds(negative));
  }

  private followKeys({ pace, limits }: Troop): Command {
    const ahead = this.strolling ? 1 : this.between("forward", "back");
    const forward = this.holds("run") ? Math.max(RUN * limits.speed, pace) : pace;
    return {
      speed: ahead * (ahead < 0 ? BACKWARD * pace : forward),
      turn: STEERING * this.between("left", "right"),
      strafe: STRAFE * pace * this.between("strafe left", "strafe right"),
    };
  }

  /** It goes the way that the stick points on the screen, and runs at the rim. */
  private followStick({ pace, limits, leader }: Troop, viewHeading: number): Command {
    const push = this.stick.length();
    const course = viewHeading - MathUtils.radToDeg(Math.atan2(this.stick.x, this.stick.y));
    const off = MathUtils.euclideanModulo(course - leader.state.heading + 180, 360) - 180;
    const walk = pace * Math.min(push / FULL_WALK, 1);
    const run = Math.max(RUN * limits.speed - pace, 0) * MathUtils.smoothstep(push, FULL_WALK, 1);
    return {
      speed: (walk + run) * Math.max(Math.cos(MathUtils.degToRad(off)), 0),
      turn: MathUtils.clamp(STICK_STEERING * off, -SHARPEST_STEERING, SHARPEST_STEERING),
      strafe: 0,
    };
  }
}
