/** The package as Node sees it, whose fetch does not read files. */
import { readFile } from "node:fs/promises";

import { Amble } from "./amble.js";
import type { Opener, WasmSource } from "./load.js";

export * from "./index.js";

const readIfFile: Opener = (source) => {
  if (typeof source === "string" && !/^(https?|data):/.test(source))
    return readFile(source.startsWith("file:") ? new URL(source) : source);
  return source instanceof URL && source.protocol === "file:" ? readFile(source) : source;
};

export function loadAmble(source?: WasmSource): Promise<Amble> {
  return Amble.load(readIfFile, source);
}
