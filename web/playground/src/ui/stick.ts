/** The stick on the screen, for a thumb or a mouse. */
import type { Vector2 } from "three";

import { element } from "./page.ts";

const KNOB_TRAVEL = 0.7; // of the stick's radius

/** Keeps `push` within the unit circle, with +Y up the screen. */
export function attachStick(push: Vector2): void {
  const stick = element("stick");

  function show(isHeld: boolean): void {
    const travel = (KNOB_TRAVEL * stick.clientWidth) / 2;
    element("knob").style.translate = `${travel * push.x}px ${-travel * push.y}px`;
    stick.classList.toggle("held", isHeld);
  }

  function follow(event: PointerEvent): void {
    if (!stick.hasPointerCapture(event.pointerId)) return;
    const { left, top, width } = stick.getBoundingClientRect();
    const radius = width / 2;
    push.set(event.clientX - left - radius, top + radius - event.clientY);
    push.divideScalar(radius).clampLength(0, 1);
    show(true);
  }

  stick.addEventListener("pointerdown", (event) => {
    stick.setPointerCapture(event.pointerId);
    follow(event);
  });
  stick.addEventListener("pointermove", follow);
  stick.addEventListener("lostpointercapture", () => {
    push.set(0, 0);
    show(false);
  });
}
