import { refuse } from "./binding/checks.js";
import { AmbleError } from "./error.js";
import { BUILD, SECTION } from "./stamp.js";

/** A .wasm file, as a URL, a Response, its bytes or a WebAssembly.Module; under Node also a path. */
export type WasmSource = string | object;

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  const given: unknown = source;
  if (given instanceof ArrayBuffer || ArrayBuffer.isView(given))
    return WebAssembly.compile(given as BufferSource);
  if (source instanceof WebAssembly.Module) return source;
  const response = typeof given === "string" || given instanceof URL ? await fetch(given) : given;
  if (!(response instanceof Response)) refuse("the source", "a URL, a response or bytes", given);
  if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/** The modules share addresses and this code knows their layouts, so all must be of one build. */
function checkStamp(module: WebAssembly.Module, name: string): WebAssembly.Module {
  const [stamp] = WebAssembly.Module.customSections(module, SECTION);
  const [file, build] = new TextDecoder().decode(stamp).split(" ");
  if (!file) throw new Error("it is not one of amble's modules");
  if (file !== name) throw new Error(`what was given is ${file}`);
  if (build !== BUILD)
    throw new Error(
      "it is from another build than amble's JavaScript. Serve the package's files together, " +
        "and clear any cache that holds an older one",
    );
  return module;
}

/** What a platform makes of a source, before it is fetched or compiled. */
export type Opener = (source: WasmSource) => WasmSource | Promise<WasmSource>;

/** @internal Compiles a file and hands it on, naming it in whatever goes wrong. */
export async function load<T>(
  name: string,
  open: () => ReturnType<Opener>,
  use: (module: WebAssembly.Module) => Promise<T>,
): Promise<T> {
  try {
    return await use(checkStamp(await compile(await open()), name));
  } catch (cause) {
    if (cause instanceof AmbleError) throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new AmbleError("system", `cannot load ${name}: ${reason}`, { cause });
  }
}
