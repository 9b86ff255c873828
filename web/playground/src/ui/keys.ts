/** The keyboard. Letters and digits go by their place, so that any layout drives alike. */
import { MathUtils } from "three";

import type { Camera } from "../draw/camera.ts";
import type { Move } from "../play/driver.ts";
import type { Session } from "../play/session.ts";
import type { Actions } from "./actions.ts";
import { dismiss } from "./page.ts";

const JOINT_NUDGE = 5; // degrees
const ORBIT_NUDGE = MathUtils.degToRad(6);
const ZOOM_NUDGE = 0.9;

const MOVES: Partial<Record<string, Move>> = {
  KeyW: "forward",
  KeyS: "back",
  KeyA: "left",
  KeyD: "right",
  KeyQ: "strafe left",
  KeyE: "strafe right",
  ArrowUp: "forward",
  ArrowDown: "back",
  ArrowLeft: "left",
  ArrowRight: "right",
  ShiftLeft: "run",
  ShiftRight: "run",
};

type Table = Partial<Record<string, () => void>>;

/** Whether the key would work the control that has the focus. */
function isForControl({ code, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (code === "Space") return target.matches("button, [type=checkbox]");
  return code.startsWith("Arrow") && target.matches("[type=range], [type=radio]");
}

export function attachKeys(session: Session, actions: Actions, { controls }: Camera): void {
  const { driver } = session;
  const ifPicked: Table = {
    ArrowLeft: () => session.puppeteer.turnBy(-JOINT_NUDGE),
    ArrowRight: () => session.puppeteer.turnBy(JOINT_NUDGE),
    Delete: () => session.puppeteer.release(),
    Backspace: () => session.puppeteer.release(),
  };
  const once: Table = {
    Space: () => (driver.strolling = !driver.strolling),
    KeyJ: () => session.troop.jump(),
    KeyH: () => actions.growHills(),
    Escape: () => {
      session.puppeteer.pick(-1);
      dismiss();
    },
  };
  for (let key = 0; key <= 9; key++)
    once[`Digit${key}`] = once[`Numpad${key}`] = () => actions.pickJoint(key);
  const bySign: Table = {
    ",": () => controls.rotateLeft(ORBIT_NUDGE),
    ".": () => controls.rotateLeft(-ORBIT_NUDGE),
    "+": () => controls.dollyIn(ZOOM_NUDGE),
    "=": () => controls.dollyIn(ZOOM_NUDGE),
    "-": () => controls.dollyOut(ZOOM_NUDGE),
  };

  // After a click the keys still drive. A control that was reached by Tab keeps its own.
  let cameByPointer = false;
  addEventListener("pointerdown", () => (cameByPointer = true));

  function meaningOf(event: KeyboardEvent): (() => void) | undefined {
    const { code, key, repeat } = event;
    if (session.puppeteer.joint >= 0 && ifPicked[code]) return ifPicked[code];
    if (!cameByPointer && isForControl(event)) return undefined;
    const move = MOVES[code];
    if (move) return () => driver.held.set(code, move);
    if (once[code]) return repeat ? () => undefined : once[code];
    return bySign[key];
  }

  addEventListener("keydown", (event) => {
    if (event.code === "Tab") cameByPointer = false;
    // macOS reports no release of a key that was held along with Command.
    if (event.metaKey) driver.held.clear();
    const meaning = event.ctrlKey || event.metaKey || event.altKey ? undefined : meaningOf(event);
    if (!meaning) return;
    event.preventDefault();
    meaning();
  });
  addEventListener("keyup", (event) => driver.held.delete(event.code));
  addEventListener("blur", () => driver.held.clear());
}
