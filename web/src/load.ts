import { refuse } from "./binding/checks.js";
import { AmbleError } from "./error.js";

/** A .wasm file, as a URL, a Response, its bytes or a WebAssembly.Module; under Node also a path. */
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

/** What a platform makes of a source, before it is fetched or compiled. */
export type Opener = (source: Source) => Source | Promise<Source>;

/** @internal Compiles a file and hands it on, naming it in whatever goes wrong. */
export async function load<T>(
  name: string,
  open: () => ReturnType<Opener>,
  use: (module: WebAssembly.Module) => Promise<T>,
): Promise<T> {
  try {
    return await use(await compile(await open()));
  } catch (cause) {
    if (cause instanceof AmbleError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new AmbleError("system", `cannot load ${name}: ${reason}`, { cause });
  }
}
