/** The package as Node sees it, whose fetch does not read files. */
import { readFile } from "node:fs/promises";

import type { Amble } from "./amble.js";
import { loadFrom, type Source } from "./load.js";

export * from "./index.js";

export function loadAmble(source?: Source): Promise<Amble> {
  const place = source ?? new URL("./amble.wasm", import.meta.url);
  if (typeof place === "string" && !/^(https?|data):/.test(place))
    return loadFrom(() => readFile(place.startsWith("file:") ? new URL(place) : place));
  return loadFrom(() =>
    place instanceof URL && place.protocol === "file:" ? readFile(place) : place,
  );
}
