/** One body on one set of hills: the walker that you drive, and the army behind it. */
import type { Amble, Command, PoseBuffer, Walker, World } from "amble";
import { MathUtils, Vector3 } from "three";

import type { Body } from "./body.ts";
import type { Hills } from "./hills.ts";

export const MOST_WALKERS = 5000;
const ELBOW_ROOM = 0.45; // body sizes between neighbours
const LEAD = 1.3; // ranks between the leader and the first
const JUMP = 0.4; // leg lengths
const UP = new Vector3(0, 1, 0);

export class Troop {
  readonly world: World;
  readonly leader: Walker;
  /** The leader, and then its followers. */
  readonly walkers: Walker[];
  readonly pace: number;
  readonly limits: Command;
  /** Metres from the leader to the last rank. */
  depth = 0;
  private readonly poses: PoseBuffer;
  private order: Command = { speed: 0, turn: 0, strafe: 0 };
  private style = "natural";

  constructor(
    amble: Amble,
    readonly body: Body,
    readonly hills: Hills,
  ) {
    this.world = amble.world({ ground: hills.ground });
    this.poses = this.world.poseBuffer(body.rig, body.pose);
    this.pace = body.rig.pace(body.height);
    this.limits = body.rig.commandLimits(body.height);
    this.leader = this.enlist(new Vector3(), 0, 0);
    this.walkers = [this.leader];
  }

  dispose(): void {
    this.world.dispose();
  }

  /** Forms them up afresh, in a square behind the leader. */
  muster(count: number): void {
    for (const follower of this.walkers.splice(1)) follower.dispose();
    const { position, heading } = this.leader.state;
    const spacing = this.body.bounds.getSize(new Vector3()).addScalar(ELBOW_ROOM * this.body.size);
    const files = Math.ceil(Math.sqrt(count - 1));
    const pitch = Math.max(spacing.x, spacing.z);
    this.depth = 0;
    for (let i = 0; i < count - 1; i++) {
      this.depth = pitch * (LEAD + Math.floor(i / files));
      const place = new Vector3(pitch * ((i % files) - (files - 1) / 2), 0, -this.depth);
      place.applyAxisAngle(UP, MathUtils.degToRad(heading)).add(position);
      this.walkers.push(this.enlist(place, heading, i + 1));
    }
  }

  command(order: Command): void {
    const { speed, turn, strafe } = this.order;
    if (order.speed === speed && order.turn === turn && order.strafe === strafe) return;
    this.order = order;
    for (const walker of this.walkers) walker.command(order);
  }

  setStyle(name: string): void {
    this.style = name;
    for (const walker of this.walkers) walker.setStyle(name);
  }

  jump(): void {
    const { rig, height } = this.body;
    for (const walker of this.walkers) walker.jump((JUMP * rig.legLength * height) / rig.height);
  }

  /** Takes all back by a whole tile when the leader leaves the middle one. Gives that move. */
  wrap(): Vector3 {
    const { x, z } = this.leader.state.position;
    const { hills } = this;
    const move = new Vector3(hills.wrap(x) - x, 0, hills.wrap(z) - z);
    if (move.lengthSq() === 0) return move;
    for (const walker of this.walkers) {
      const place = move.clone().add(walker.state.position);
      const isLeftBehind = Number.isNaN(hills.ground.height(place.x, place.z));
      if (isLeftBehind) place.set(hills.wrap(place.x), 0, hills.wrap(place.z));
      walker.teleport({ x: place.x, z: place.z });
    }
    return move;
  }

  /** The matrices of every walker, one after another. They hold until the next call. */
  pose(): Float32Array {
    return this.poses.write(this.walkers);
  }

  /** With no reaction time they all turn together, and so keep their ranks. */
  private enlist({ x, z }: Vector3, heading: number, seed: number): Walker {
    const { rig, height } = this.body;
    const options = { height, at: { x, z }, heading, seed, reaction: 0, command: this.order };
    const walker = this.world.add(rig, options);
    walker.setStyle(this.style);
    return walker;
  }
}
