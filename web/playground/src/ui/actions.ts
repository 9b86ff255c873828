/** What the user can do to a session, whether by a key, a control or a drop. */
import type { BodyName } from "amble";
import { MathUtils } from "three";

import { readBody } from "../files/model.ts";
import { builtInBody, disposeBody } from "../play/body.ts";
import { LANDMARKS } from "../play/puppeteer.ts";
import type { Session } from "../play/session.ts";
import { dismiss, messageOf, tell } from "./page.ts";

export function randomSeed(): number {
  return MathUtils.randInt(1, 99999);
}

export class Actions {
  /** Counts choices of a body, so that a slow file does not replace a later one. */
  private choices = 0;

  constructor(private readonly session: Session) {}

  chooseBody(name: BodyName): void {
    this.choices++;
    dismiss();
    this.session.setBody(builtInBody(this.session.amble, name));
  }

  async open(file: File): Promise<void> {
    const choice = ++this.choices;
    tell(`Opening ${file.name}…`);
    try {
      const { body, warnings } = await readBody(this.session.amble, file);
      if (choice !== this.choices) {
        disposeBody(body);
        return;
      }
      this.session.setBody(body);
      this.session.driver.strolling = true;
      if (warnings.length > 0) tell([`${file.name}:`, ...warnings].join("\n"));
      else dismiss();
    } catch (error) {
      if (choice === this.choices) tell(`${file.name}: ${messageOf(error)}`, "alarm");
    }
  }

  growHills(): void {
    this.session.setSeed(randomSeed());
  }

  pickJoint(key: number): void {
    const { puppeteer, troop } = this.session;
    if (puppeteer.pick(key)) dismiss();
    else tell(`The ${troop.body.name} has no ${LANDMARKS[key].name}.`);
  }
}
