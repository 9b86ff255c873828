/** A bar wherever each of the leader's feet was on the ground, in the last few seconds. */
import type { Troop } from "../play/troop.ts";
import { element } from "./page.ts";

const SECONDS = 5;
const [LEFT, RIGHT] = ["#0d9eff", "#ff4d1f"];
const BAR_SHARE = 0.7; // of a row's height

interface Stance {
  from: number;
  to: number;
}

export class Chart {
  private readonly canvas = element("chart") as HTMLCanvasElement;
  private troop?: Troop;
  /** For each leg, oldest first. One that has not ended goes on to Infinity. */
  private stances: Stance[][] = [];

  /** Call it after each step. */
  record(troop: Troop): void {
    if (troop !== this.troop)
      this.stances = troop.body.rig.legs.map(() => [{ from: 0, to: Infinity }]);
    this.troop = troop;
    troop.body.rig.legs.forEach((_, leg) => this.recordLeg(troop, leg));
  }

  private recordLeg({ leader, world }: Troop, leg: number): void {
    const stances = this.stances[leg];
    const open = stances.find((stance) => stance.to === Infinity);
    const { planted } = leader.legStep(leg);
    if (planted && !open) stances.push({ from: world.time, to: Infinity });
    if (!planted && open) open.to = world.time;
    if (stances.length > 0 && stances[0].to < world.time - SECONDS) stances.shift();
  }

  draw({ body, world }: Troop): void {
    const { canvas } = this;
    const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
    const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const across = (time: number) => width * Math.min(1 + (time - world.time) / SECONDS, 1);

    pen.fillStyle = "#ffffff30";
    for (let time = Math.ceil(world.time - SECONDS); time < world.time; time++)
      pen.fillRect(across(time), 0, devicePixelRatio, height);

    const rows = body.rig.legs
      .map(({ soleLow, soleHigh }, leg) => ({ leg, isLeft: soleLow.x + soleHigh.x > 0 }))
      .sort((a, b) => Number(b.isLeft) - Number(a.isLeft));
    const pitch = height / (rows.length - 1 + BAR_SHARE);
    rows.forEach(({ leg, isLeft }, row) => {
      pen.fillStyle = isLeft ? LEFT : RIGHT;
      pen.beginPath();
      for (const { from, to } of this.stances[leg])
        pen.roundRect(across(from), row * pitch, across(to) - across(from), BAR_SHARE * pitch, 3);
      pen.fill();
    });
  }
}
