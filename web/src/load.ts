import { Amble } from "./amble.js";
import { refuse } from "./binding/checks.js";
import { Core } from "./binding/core.js";
import { AmbleError } from "./error.js";

/** amble.wasm, as a URL, a Response, its bytes or a WebAssembly.Module; under Node also a path. */
export type Source = string | object;

async function compile(source: Source): Promise<WebAssembly.Module> {
  const given: unknown = source;
  if (given instanceof ArrayBuffer || ArrayBuffer.isView(given))
    return WebAssembly.compile(given as BufferSource);
  if (source instanceof WebAssembly.Module) return source;
  const response = typeof given === "string" || given instanceof URL ? await fetch(given) : given;
  if (!(response instanceof Response)) refuse("the source", "a URL, a response or bytes", given);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** Loads the module from what `find` gives, which may fail. */
export async function loadFrom(find: () => Source | Promise<Source>): Promise<Amble> {
  try {
    return new Amble(await Core.instantiate(await compile(await find())));
  } catch (cause) {
    if (cause instanceof AmbleError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new AmbleError("system", `cannot load amble.wasm: ${reason}`, { cause });
  }
}
