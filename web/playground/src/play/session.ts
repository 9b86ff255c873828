/** All that the page plays: the body, the hills, the army and who drives them. It draws nothing. */
import type { Amble } from "amble";
import type { Vector3 } from "three";

import { type Body, builtInBody, disposeBody } from "./body.ts";
import { Driver } from "./driver.ts";
import { Hills } from "./hills.ts";
import { Puppeteer } from "./puppeteer.ts";
import { Troop } from "./troop.ts";

const CELLS_PER_BODY = 4;
const TIMING_MEMORY = 0.9; // the share of the last mean that the next keeps

export class Session {
  readonly driver = new Driver();
  troop: Troop;
  puppeteer: Puppeteer;
  style = "natural";
  /** A running mean of the time that the world takes to step. */
  stepMilliseconds = 0;

  constructor(
    readonly amble: Amble,
    seed: number,
  ) {
    this.troop = this.createTroop(builtInBody(amble, "mech"), seed, 1);
    this.puppeteer = new Puppeteer(this.troop.leader);
  }

  /** The session owns the body from here on. */
  setBody(body: Body): void {
    const old = this.troop.body;
    this.restart(body, this.troop.hills.seed);
    disposeBody(old);
  }

  setSeed(seed: number): void {
    this.restart(this.troop.body, seed);
  }

  setStyle(name: string): void {
    this.troop.setStyle(name);
    this.style = name;
  }

  /** Gives how far the walkers were moved to keep them on the middle tile. */
  step(seconds: number, viewHeading: number): Vector3 {
    this.troop.command(this.driver.command(this.troop, viewHeading));
    const move = this.troop.wrap();
    const start = performance.now();
    this.troop.world.step(seconds);
    const taken = performance.now() - start;
    this.stepMilliseconds += (1 - TIMING_MEMORY) * (taken - this.stepMilliseconds);
    return move;
  }

  private createTroop(body: Body, seed: number, count: number): Troop {
    const hills = new Hills(this.amble, seed, body.size / CELLS_PER_BODY);
    const troop = new Troop(this.amble, body, hills);
    troop.setStyle(this.style);
    troop.muster(count);
    return troop;
  }

  private restart(body: Body, seed: number): void {
    const old = this.troop;
    this.troop = this.createTroop(body, seed, old.walkers.length);
    this.puppeteer = new Puppeteer(this.troop.leader);
    old.dispose();
    old.hills.ground.dispose();
  }
}
