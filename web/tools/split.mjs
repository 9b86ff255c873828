// Cuts the linked module in two with Binaryen, and shrinks both halves:
// node tools/split.mjs LINKED MAIN EXTRAS. The second runs on the first's memory and table.
import { execFile } from "node:child_process";
import { promisify } from "node:util";

/**
 * What is reached only through these functions goes into the extras. A step calls the internal ones,
 * but only for what a public one of their own line, or a restore, has begun. Any other function
 * whose address is taken stays in the main half, with all that it calls.
 */
const GATES = `
  amble_rig_from_skeleton amble_walker_get_bones
  amble_walker_pose amble_walker_aim amble_walker_release amble_walker_get_angles amb_posture_apply
  amble_mesh_ground_create amb_mesh_heights amb_mesh_hits amb_mesh_cast amb_mesh_meets
  amble_path_create amble_route_find amble_walker_travel amb_steer
  amble_world_set_avoidance amb_avoid note_presences choose_dodges
  amble_world_snapshot_size amble_world_save amble_world_restore
`
  .trim()
  .split(/\s+/);

const FEATURES = ["simd", "bulk-memory", "sign-ext", "nontrapping-float-to-int", "mutable-globals"];
const [linked = "", main = "", extras = ""] = process.argv.slice(2);

/** @type {(tool: string, ...words: string[]) => Promise<string>} */
async function binaryen(tool, ...words) {
  const flags = FEATURES.map((feature) => `--enable-${feature}`);
  return (await promisify(execFile)(tool, [...flags, ...words], { maxBuffer: Infinity })).stdout;
}

/** @type {(text: string, pattern: RegExp) => string[]} */
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? "");

/**
 * The functions that neither an export nor a function pointer leads to, but through a gate.
 * @type {(text: string) => string[]}
 */
function behindGates(text) {
  const [head = "", ...bodies] = text.split("\n (func ");
  const callees = new Map(
    bodies.map((body) => [matches(body, /^\$(\S+)/g)[0] ?? "", matches(body, /call \$([^\s)]+)/g)]),
  );
  const missing = GATES.find((gate) => !callees.has(gate));
  if (missing) throw new Error(`${linked} has no function ${missing}`);
  const entries = matches(head, /^ \((?:elem|export) (.*)/gm).join(" ");
  const kept = new Set(matches(entries, /\$([^\s)]+)/g).filter((name) => !GATES.includes(name)));
  for (const name of kept)
    for (const callee of callees.get(name) ?? []) if (!GATES.includes(callee)) kept.add(callee);
  return [...callees.keys()].filter((name) => !kept.has(name));
}

const moved = behindGates(await binaryen("wasm-dis", linked));
await binaryen("wasm-split", linked, `--split-funcs=${moved.join()}`, "-o1", main, "-o2", extras);
// Addresses under 1024 are the far end of the stack, so offsets may be folded into loads.
const ASSUMED = ["--low-memory-unused", "--traps-never-happen"];
const SHRINK = ["--strip-dwarf", ...ASSUMED, "-Oz", "--const-hoisting"];
await Promise.all([main, extras].map((file) => binaryen("wasm-opt", ...SHRINK, file, "-o", file)));
