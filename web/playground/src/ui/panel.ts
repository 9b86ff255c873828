/** The controls and the readouts. They hold no state: each frame they show the session's. */
import type { WalkerState } from "amble";

import { findLandmark, LANDMARKS } from "../play/puppeteer.ts";
import type { Session } from "../play/session.ts";
import { MOST_WALKERS } from "../play/troop.ts";
import type { Actions } from "./actions.ts";
import { dismiss, element, setText } from "./page.ts";

const ARMIES = [1, 5, 10, 25, 50, 100, 250, 500, 1000, 2000, MOST_WALKERS];
const NO_JOINT = "Pick one to pose it";
const READING_TIME = 250; // milliseconds between changes of a figure that flickers

function addChoices<T extends string>(id: string, names: readonly T[], choose: (name: T) => void) {
  return names.map((name) => {
    const input = Object.assign(document.createElement("input"), { type: "radio", name: id });
    input.value = name;
    input.addEventListener("change", () => choose(name));
    element(id).appendChild(document.createElement("label")).append(input, name);
    return input;
  });
}

function addJointButton(key: number, press: () => void): HTMLButtonElement {
  const button = element("joints").appendChild(document.createElement("button"));
  button.textContent = String(key);
  button.title = LANDMARKS[key].name;
  button.setAttribute("aria-label", `${key}: ${LANDMARKS[key].name}`);
  button.addEventListener("click", press);
  return button;
}

function showSlider(slider: HTMLInputElement, value: number, text: string): void {
  const [low, high] = [Number(slider.min), Number(slider.max)];
  slider.valueAsNumber = value;
  slider.setAttribute("aria-valuetext", text);
  slider.style.setProperty("--share", `${(100 * (value - low)) / (high - low || 1)}%`);
}

function describePace({ blocked, airborne, standing, gait, velocity }: WalkerState): string {
  if (airborne) return "in the air";
  if (blocked) return "blocked by the ground";
  if (standing) return "standing";
  return `${gait} at ${Math.hypot(velocity.speed, velocity.strafe).toFixed(1)} m/s`;
}

export class Panel {
  private readonly bodies: HTMLInputElement[];
  private readonly styles: HTMLInputElement[];
  private readonly joints: HTMLButtonElement[];
  private readonly stroll = element("stroll") as HTMLInputElement;
  private readonly army = element("army") as HTMLInputElement;
  private readonly angle = element("angle") as HTMLInputElement;
  private nextReading = 0;

  constructor(
    private readonly session: Session,
    actions: Actions,
  ) {
    const { stroll, army, angle } = this;
    this.bodies = addChoices("bodies", session.amble.bodies, (name) => actions.chooseBody(name));
    this.styles = addChoices("styles", session.amble.styles, (name) => session.setStyle(name));
    this.joints = LANDMARKS.map((_, key) =>
      addJointButton(key, () => actions.pickJoint(key === session.puppeteer.key ? -1 : key)),
    );
    army.max = String(ARMIES.length - 1);
    army.addEventListener("input", () => session.troop.muster(ARMIES[army.valueAsNumber]));
    angle.addEventListener("input", () => session.puppeteer.turnTo(angle.valueAsNumber));
    stroll.addEventListener("change", () => (session.driver.strolling = stroll.checked));
    element("hills").addEventListener("click", () => actions.growHills());
    element("release").addEventListener("click", () => session.puppeteer.releaseAll());
    element("dismiss").addEventListener("click", dismiss);
    // A second finger makes no click while the first is on the stick, and a key makes no pointer.
    element("jump").addEventListener("pointerdown", () => session.troop.jump());
    element("jump").addEventListener("click", (event) => {
      if (event.detail === 0) session.troop.jump();
    });
  }

  show(drawCalls: number): void {
    const { troop, style, driver, stepMilliseconds } = this.session;
    const { name, height, rig } = troop.body;
    for (const input of this.bodies) input.checked = input.value === name;
    for (const input of this.styles) input.checked = input.value === style;
    element("open").classList.toggle("chosen", !this.bodies.some((input) => input.checked));
    setText("about", `${rig.legs.length} legs · ${height.toFixed(1)} m tall · ${name}`);
    element("hills").title = `These grew from seed ${troop.hills.seed} (H)`;
    this.stroll.checked = driver.strolling;

    const count = troop.walkers.length;
    const size = `${count.toLocaleString("en")} ${count > 1 ? "walkers" : "walker"}`;
    setText("army-size", size);
    showSlider(this.army, ARMIES.indexOf(count), size);
    this.showJoints();

    if (performance.now() < this.nextReading) return;
    this.nextReading = performance.now() + READING_TIME;
    setText("pace", describePace(troop.leader.state));
    const cost = `${stepMilliseconds.toFixed(2)} ms a frame`;
    setText("cost", `Walking takes ${cost} · ${drawCalls} draw calls`);
  }

  private showJoints(): void {
    const { puppeteer, troop } = this.session;
    this.joints.forEach((button, key) => {
      button.disabled = findLandmark(troop.body.rig, key) < 0;
      button.setAttribute("aria-pressed", String(key === puppeteer.key));
    });
    const { angle, low, high } = puppeteer.dial ?? { angle: 0, low: 0, high: 1 };
    const isPicked = puppeteer.key >= 0;
    const degrees = `${Math.round(angle)}°`;
    this.angle.disabled = !isPicked;
    this.angle.min = String(Math.ceil(low));
    this.angle.max = String(Math.floor(high));
    showSlider(this.angle, angle, degrees);
    element("joint-name").className = isPicked ? "value" : "note";
    setText("joint-name", isPicked ? `${LANDMARKS[puppeteer.key].name} ${degrees}` : NO_JOINT);
  }
}
