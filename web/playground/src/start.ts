/** Joins the session, the view and the controls, and runs them. */
import { loadAmble } from "amble";
import wasm from "amble/amble.wasm";
import extras from "amble/extras.wasm";

import { figuresReady } from "./draw/figures.ts";
import { View } from "./draw/view.ts";
import { Session } from "./play/session.ts";
import { Actions, randomSeed } from "./ui/actions.ts";
import { Chart } from "./ui/chart.ts";
import { attachFiles } from "./ui/drop.ts";
import { attachKeys } from "./ui/keys.ts";
import { messageOf, setCurtain } from "./ui/page.ts";
import { Panel } from "./ui/panel.ts";
import { attachStick } from "./ui/stick.ts";

/** Seconds. After a longer frame, such as in a hidden tab, the walk does not catch up. */
const LONGEST_STEP = 0.1;

/** From `?seed=7` in the address, or else a new one. */
function firstSeed(): number {
  const given = new URLSearchParams(location.search).get("seed") ?? "";
  return /^\d{1,9}$/.test(given) ? Number(given) : randomSeed();
}

export async function start(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
  const [amble] = await Promise.all([loadAmble(wasm), figuresReady]);
  await amble.loadExtras(extras);
  const session = new Session(amble, firstSeed());
  const view = new View(canvas, context);
  const actions = new Actions(session);
  const panel = new Panel(session, actions);
  const chart = new Chart();
  attachKeys(session, actions, view.camera);
  attachStick(session.driver.stick);
  attachFiles(actions);
  session.driver.strolling = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  Object.assign(window, { playground: { session, view, step, draw } }); // for tests, and the curious

  function step(seconds: number): void {
    const move = session.step(seconds, view.camera.heading);
    view.follow(session, seconds, move);
    chart.record(session.troop);
  }

  function draw(): void {
    view.draw(session);
    chart.draw(session.troop);
    panel.show(view.renderer.info.render.calls);
  }

  let last = Infinity;
  function onFrame(now: number): void {
    try {
      const seconds = Math.max((now - last) / 1000, 0);
      view.sharpness.record(seconds, session.troop.walkers.length);
      step(Math.min(seconds, LONGEST_STEP));
      draw();
      last = now;
      requestAnimationFrame(onFrame);
    } catch (error) {
      setCurtain(`The playground has stopped: ${messageOf(error)}. Reload it to start again.`);
      throw error;
    }
  }

  canvas.addEventListener("webglcontextlost", () =>
    setCurtain("The browser has taken its graphics away. Reload the page if they do not return."),
  );
  canvas.addEventListener("webglcontextrestored", () => setCurtain());
  step(0);
  draw();
  setCurtain();
  requestAnimationFrame(onFrame);
}
