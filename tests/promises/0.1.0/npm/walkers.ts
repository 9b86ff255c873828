import type * as A from "amble";

import { is, isAt, near, play, refuses, translationOf, within } from "./checks.js";

const DETAILS: A.Detail[] = ["half", "quarter", "none", "full"];
const PHASES: A.Trip["phase"][] = ["none", "walking", "pausing", "blocked", "arrived"];
const GAITS: [A.BodyName, A.Gait[]][] = [
  ["human", ["auto", "walk", "run"]],
  ["quadruped", ["trot", "gallop", "crawl"]],
  ["hexapod", ["wave", "ripple", "tripod"]],
];

// Programs write these out in full, so a field that is added to either must be optional.
const STYLE: A.Style = {
  stride: 1.125,
  stepHeight: 2,
  stanceWidth: 1.25,
  crouch: 0.125,
  bounce: 0.5,
  sway: 1.5,
  lean: 5,
  armSwing: 0.75,
  asymmetry: 0.25,
  idle: 1,
};
const RECORD: A.WalkerRecord = {
  position: { x: 3, y: 0, z: 4 },
  heading: 90,
  velocity: { speed: 1, turn: 0, strafe: 0 },
  command: { speed: 1.25, turn: 0, strafe: 0 },
  style: STYLE,
};

function hasTheStyle(style: A.Style): void {
  for (const key of Object.keys(STYLE) as (keyof A.Style)[]) is(style[key] === STYLE[key], true);
  const factors = style.stride * style.stepHeight * style.stanceWidth * style.armSwing;
  const rest = style.crouch + style.bounce + style.sway + style.lean + style.asymmetry + style.idle;
  near(factors + rest, 10.484);
}

function adding(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const at: A.Place = { x: 1, y: 5, z: 2 };
  const command: A.Command = { speed: 1, turn: 0, strafe: 0 };
  const options: A.WalkerOptions = { at, command, heading: 90, seed: 3, reaction: 0 };
  const walker: A.Walker = world.add(rig, { ...options, height: 2 * rig.height });
  is(walker.world === world && walker.rig === rig, true);
  play(world, 3);
  const state: A.WalkerState = walker.state;
  isAt(state.position, 3.5, 0, 2, 0.6);
  near(state.heading, 90, 0.1);
  near(state.scale, 2);
  near(state.command.speed, 1);
  near(state.velocity.speed + state.velocity.turn + state.velocity.strafe, 1, 0.2);
  is(state.standing || state.blocked || state.airborne, false);
  const gait: A.Gait = state.gait;
  is(gait, "walk");
  const step: A.Step = walker.legStep(0);
  within(step.number, 1, 10);
  is(step.planted, step.progress === 1);
  within(step.duration, 0.1, 2);
  const [matrices, bones]: Float32Array[] = [walker.matrices, walker.bones()];
  is(matrices.length, 12 * rig.joints.length);
  near(bones[10 * rig.bones.length], state.position.x);
  walker.dispose();
  refuses("stale", () => walker.state);
}

function driving(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walker = world.add(rig, {});
  walker.keepTime(rig.cycle());
  walker.keepTime(0, 1);
  walker.command({ speed: 1, turn: 10, strafe: 0.25 });
  near(walker.state.command.strafe, 0.25);
  walker.command({});
  walker.teleport({ x: 1, y: 1, z: 1 }, 90);
  walker.teleport({ x: 5, z: 0 });
  near(walker.state.heading, 90);
  walker.shove({ x: 0, y: 0, z: 1 });
  play(world, 3);
  within(walker.state.position.z, 0.05, 3);
  walker.jump(0.5);
  world.step(2);
  is(world.events().filter((event) => event.kind === "landed").length, 1);
  const { x, z } = walker.state.position;
  walker.follow({ x: x + 0.5, y: 0, z }, 90);
  world.step(0.5);
  isAt(walker.state.position, x + 0.5, 0, z, 0.05);
}

function trips(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walker = world.add(rig);
  const waypoints: readonly A.Waypoint[] = [
    { at: { x: 0, y: 0, z: 3 }, speed: 1, pause: 0.5 },
    { at: { x: 0, z: 6 } },
  ];
  const path: A.Path = amble.path(waypoints);
  near(path.length, 6 - path.points[0].at.z);
  const options: A.TripOptions = { seconds: 12, speed: 1, facing: 90, offset: 1, stopShort: 1 };
  walker.travel(path, { ...options, flank: 0 });
  const trip: A.Trip = walker.trip;
  is(PHASES.includes(trip.phase), true);
  is(trip.next, 0);
  near(trip.distance, 5, 0.5);
  play(world, 14);
  is(walker.trip.phase, "arrived");
  isAt(walker.state.position, 1, 0, 5, 0.2);
  near(walker.state.heading, 90, 5);
  path.dispose();
  is(path.disposed, true);
  walker.travel(walker.route({ x: 3, y: 0, z: 3 }), {});
  walker.travel(walker.route({ x: 4, z: 4 }));
  play(world, 8);
  isAt(walker.state.position, 4, 0, 4, 0.2);
}

function manners(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walker = world.add(rig);
  const presets: readonly string[] = amble.styles;
  for (const name of ["natural", "relaxed", "march", "sneak", "heavy", "limp"]) {
    is(presets.includes(name), true);
    walker.setStyle(name);
    is(walker.style.lean, amble.style(name).lean);
  }
  walker.setStyle({});
  is(walker.style.stride, 1);
  walker.setStyle(STYLE);
  hasTheStyle(walker.style);
  const limits: A.Limits = { stepUp: 0.1, drop: 0.2, slope: 20 };
  walker.setLimits(limits);
  walker.setLimits({});
  near(walker.limits.stepUp + walker.limits.drop + walker.limits.slope, 20.3);
  for (const detail of DETAILS) {
    walker.setDetail(detail);
    const now: A.Detail = walker.detail;
    is(now, detail);
  }
  for (const [name, gaits] of GAITS) {
    const other = world.add(amble.rig(name));
    for (const gait of gaits) other.setGait(gait);
  }
  refuses("invalid", () => walker.setGait("tripod"));
}

function postures(amble: A.Amble, rig: A.Rig): void {
  const world = amble.world();
  const walker = world.add(rig);
  const name = rig.joints[rig.head].name;
  const aside: A.Vec3 = { x: 10, y: 1.6, z: 10 };
  walker.pose(rig.head, { x: 0, y: -20, z: 0 });
  isAt(walker.angles(name), 0, -20, 0, 0.1);
  walker.pose(name, { x: 0, y: -10, z: 0 }, 0.5);
  play(world, 1);
  near(walker.angles(rig.head).y, -10, 0.1);
  walker.release(rig.head);
  walker.aim(aside, { joint: name });
  within(walker.angles(name).y, 5, 50);
  walker.release(name, 0.5);
  walker.aim(aside, { joint: rig.head, seconds: 0.5 });
  walker.aim(aside, {});
  walker.aim(aside);
  walker.release();
  near(walker.angles(name).y, 0, 4);
  const mech = world.add(amble.rig("mech"));
  within(translationOf(mech.marker(mech.rig.markers[0].name)).y, 0, 2 * mech.rig.height);
}

function records(amble: A.Amble, rig: A.Rig): void {
  const walker = amble.world().add(rig);
  walker.setRecord(RECORD);
  const { position, heading, velocity, command, style } = walker.record;
  isAt(position, 3, 0, 4, 0.05);
  near(heading, 90, 1);
  near(velocity.speed, 1, 0.2);
  near(command.speed, 1.25);
  hasTheStyle(style);
}

export function walkers(amble: A.Amble): void {
  const rig = amble.rig("human");
  for (const part of [adding, driving, trips, manners, postures, records]) part(amble, rig);
}
