// Walkers in a 60 Hz frame through the package, beside `amble bench` on a like crowd:
// node bench/crowd.mjs [BODY [WALKERS]]. The runs alternate, and the medians are printed.
// It counts processor time, which a busy machine disturbs less than the clock.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { loadAmble } from "amble";

const TICKS = 300;
const ROUNDS = 5;
const command = fileURLToPath(new URL("../../build/amble", import.meta.url));
const [body = "human", walkers = "3000"] = process.argv.slice(2);
const count = Number(walkers);

const amble = await loadAmble();
const rig = amble.rig(/** @type {import("amble").BodyName} */ (body));
const cell = rig.height / 4;
const ground = amble.hills({ cell });

/**
 * As the command's: circles of many sizes all over the hills, at 0.6 to 1.2 of the pace.
 * @type {(i: number) => import("amble").WalkerOptions}
 */
function circling(i) {
  /** @type {(prime: number, low: number, high: number) => number} */
  const spread = (prime, low, high) => low + (high - low) * ((i * Math.sqrt(prime)) % 1);
  const halfWidth = 128 * cell;
  const speed = rig.pace() * spread(2, 0.6, 1.2);
  const radius = halfWidth * spread(3, 0.08, 0.35);
  const room = 0.9 * halfWidth - radius;
  const heading = spread(5, -Math.PI, Math.PI);
  const leftward = i % 2 ? radius : -radius;
  const x = spread(7, -room, room) - leftward * Math.cos(heading);
  const z = spread(11, -room, room) + leftward * Math.sin(heading);
  const degrees = 180 / Math.PI;
  const command = { speed, turn: (speed / leftward) * degrees };
  return { at: { x, z }, heading: heading * degrees, command, seed: i + 1 };
}

/** @type {(withPoses: boolean) => number} */
function timePackage(withPoses) {
  const world = amble.world({ ground, maxEvents: 0 });
  const crowd = Array.from({ length: count }, (_, i) => world.add(rig, circling(i)));
  const poses = world.poseBuffer(rig);
  const start = process.cpuUsage();
  for (let tick = 0; tick < TICKS; tick++) {
    world.step(1 / 60);
    if (withPoses) poses.write(crowd);
  }
  const { user, system } = process.cpuUsage(start);
  world.dispose();
  return ((user + system) * 1e3) / TICKS / count;
}

/** @type {(ticks: number, flags: string[]) => number} */
function secondsOfCommand(ticks, flags) {
  const timed = 'TIMEFORMAT="%U %S"; { time "$0" bench "$@" >/dev/null; } 2>&1';
  const trial = ["--rig", body, "--walkers", walkers, "--ticks", `${ticks}`, ...flags];
  const times = execFileSync("bash", ["-c", timed, command, ...trial], { encoding: "utf8" });
  return times.split(" ").reduce((sum, part) => sum + Number(part), 0);
}

/**
 * A run of one tick takes off what it costs to start.
 * @type {(...flags: string[]) => number}
 */
function timeNative(...flags) {
  const seconds = secondsOfCommand(TICKS + 1, flags) - secondsOfCommand(1, flags);
  return (seconds * 1e9) / TICKS / count;
}

const trials = Object.entries({
  "native, widest": () => timeNative(),
  "native, 4 lanes": () => timeNative("--lanes", "4"),
  WebAssembly: () => timePackage(false),
  "and poses.write": () => timePackage(true),
});
const rounds = Array.from({ length: ROUNDS }, () => trials.map(([, time]) => time()));
console.log(`${count} x ${body}, on one thread, under Node ${process.versions.node}`);
trials.forEach(([name], i) => {
  const cost = rounds.map((round) => round[i] ?? NaN).sort((a, b) => a - b)[ROUNDS >> 1] ?? NaN;
  const fit = (1e9 / 60 / cost).toFixed(0);
  console.log(`${name.padEnd(16)}${cost.toFixed(0).padStart(6)} ns a walker, ${fit} in a frame`);
});
