/** The package as browsers and bundlers see it. */
import { Amble } from "./amble.js";
import type { WasmSource } from "./load.js";

export type { Amble } from "./amble.js";
export { AmbleError, type Status } from "./error.js";
export type { Ground } from "./ground.js";
export type { WasmSource } from "./load.js";
export type { Path } from "./path.js";
export type { PoseBuffer } from "./pose-buffer.js";
export type { Rig } from "./rig.js";
export type * from "./types.js";
export type { Walker } from "./walker.js";
export type { WalkerEvent, World, WorldOptions } from "./world.js";

/** Loads the module: the package's own amble.wasm, unless a source is given. */
export function loadAmble(source?: WasmSource): Promise<Amble> {
  return Amble.load((given) => given, source);
}
