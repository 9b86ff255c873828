// Serves the playground as a user would, and opens it in Chromium with a clock that tests turn.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const SCREENSHOTS = `${ROOT}out/playground`;
const PATIENCE = 300_000; // milliseconds, for a busy machine with no GPU
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

export async function serve() {
  const server = spawn(`${ROOT}scripts/playground`, { stdio: ["ignore", "pipe", "inherit"] });
  for await (const line of createInterface(server.stdout)) {
    const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(line) ?? [];
    if (address) return { address, stop: () => server.kill() };
  }
  throw new Error("scripts/playground ended without serving");
}

export function launch() {
  const found = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? found(), args: FLAGS });
}

/** Runs in the page. Frames then come only when asked for, a tenth of a second apart. */
function takeOverFrames() {
  let pending;
  let now = 0;
  window.requestAnimationFrame = (callback) => (pending = callback);
  window.nextFrame = () => pending((now += 100));
}

/** `prepare` runs in the page before its own script. */
export async function visit(browser, address, { prepare = takeOverFrames, ...device }) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(PATIENCE);
  const complaints = [];
  const requests = [];
  page.on("pageerror", (error) => complaints.push(error.stack));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on(
    "request",
    (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()),
  );
  await page.addInitScript(prepare);
  await page.goto(address);
  await page.waitForFunction(
    () => !document.getElementById("curtain-text").textContent.startsWith("Growing"),
    null,
    { polling: 100 },
  );

  /** Since it opened: no error, and no request but for the page's three files. */
  function assertQuiet() {
    assert.deepEqual(complaints, []);
    const own = [address, ...["main.js", "style.css"].map((name) => new URL(name, address).href)];
    assert.deepEqual(requests.toSorted(), own.sort());
  }
  return { page, assertQuiet };
}

/** Plays on, and gives what the leader was doing at each tenth of a second. Only the last is drawn. */
export function play(page, seconds) {
  return page.evaluate(
    (count) => {
      const { session, step } = window.playground;
      return Array.from({ length: count }, (_, i) => {
        if (i < count - 1) step(0.1);
        else window.nextFrame();
        const { leader, body, hills } = session.troop;
        const legs = body.rig.legs.map(({ foot }, leg) => {
          const [x, y, z] = [3, 7, 11].map((at) => leader.matrices[12 * foot + at]);
          return {
            x,
            y,
            z,
            over: y - hills.ground.height(x, z),
            planted: leader.legStep(leg).planted,
          };
        });
        return { ...structuredClone(leader.state), legs, height: body.height };
      });
    },
    Math.round(10 * seconds),
  );
}

/** Draws a frame with no time passing, and gives the picture's RGBA. */
export async function pixels(page) {
  const bytes = await page.evaluate(() => {
    const { view, step, draw } = window.playground;
    step(0);
    draw();
    const copy = new OffscreenCanvas(96, 96).getContext("2d");
    copy.drawImage(view.renderer.domElement, 0, 0, 96, 96);
    return [...copy.getImageData(0, 0, 96, 96).data];
  });
  return Array.from({ length: bytes.length / 4 }, (_, i) => bytes.slice(4 * i, 4 * i + 3));
}

export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ([name, base64]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      return transfer;
    },
    [name, Buffer.from(bytes).toString("base64")],
  );
  await page.dispatchEvent("#view", "dragover", { dataTransfer });
  assert.ok(await page.isVisible("#drop-hint"));
  await page.dispatchEvent("#view", "drop", { dataTransfer });
  return noticeOnceOpened(page);
}

export async function noticeOnceOpened(page) {
  await page.waitForFunction(
    () => !document.getElementById("notice-text").textContent.startsWith("Opening"),
    null,
    { polling: 50 },
  );
  return page.textContent("#notice-text");
}

export function screenshot(page, name) {
  mkdirSync(SCREENSHOTS, { recursive: true });
  return page.screenshot({ path: `${SCREENSHOTS}/${name}.png` });
}
