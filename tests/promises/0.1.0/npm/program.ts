// A program that uses all of the npm package, with loose checks of the walk. Each option is both
// given and left out, and each argument takes every form that its type allows.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

import { AmbleError, loadAmble, type Amble, type Status, type WasmSource } from "amble";

import { bodies } from "./bodies.js";
import { is, within } from "./checks.js";
import { grounds } from "./grounds.js";
import { models } from "./models.js";
import { walkers } from "./walkers.js";
import { worlds } from "./worlds.js";

const require = createRequire(import.meta.url);

async function loading(): Promise<void> {
  const path = require.resolve("amble/amble.wasm");
  const bytes = readFileSync(path);
  const sources: WasmSource[] = [path, pathToFileURL(path), bytes];
  for (const source of sources) {
    const amble = await loadAmble(source);
    is(amble.version, (require("amble/package.json") as { version: string }).version);
    within(amble.memoryBytes, 1, Infinity);
  }
  const extras: WasmSource = require.resolve("amble/extras.wasm");
  const loaded: Promise<void> = (await loadAmble()).loadExtras(extras);
  await loaded;
}

function errors(): void {
  const all: Status[] = ["invalid", "stale", "limit", "out-of-memory", "no-ground", "system"];
  for (const status of all) is(new AmbleError(status, "why").status, status);
  const error = new AmbleError("system", "why", { cause: "deeper" });
  is(error instanceof Error && error.cause === "deeper", true);
  is(error.name, "AmbleError");
  is(error.message, "why");
}

await loading();
errors();
const amble: Amble = await loadAmble();
await amble.loadExtras();
for (const part of [bodies, grounds, worlds, walkers, models]) part(amble);
