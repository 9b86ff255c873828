/** One instance of the module, called by the C library's own names with JavaScript's values. */
import { functions, structs, type Functions, type Types } from "../abi.js";
import { inPackageTerms } from "../advice.js";
import { AmbleError, type Status } from "../error.js";
import { Callbacks } from "./callbacks.js";
import { codecsOn, type Codec, type Raw } from "./codec.js";
import { Heap, type HeapExports } from "./heap.js";
import type { Input } from "./signature.js";

type Exported = (...raw: Raw[]) => Raw;
type Exports = HeapExports & Partial<Record<string, Exported>>;
type Kind = keyof Types | "i32" | "u16" | "u32" | "f32" | "string" | "matrix";

/** The C library's snprintf brings imports for stderr along, which the core never reaches. */
const WASI_NOT_SUPPORTED = 58;
const NO_SYSTEM = new Proxy({}, { get: () => () => WASI_NOT_SUPPORTED });

/** These stand in for the functions of extras.wasm, until it puts its own in the table. */
const PLACEHOLDERS = new Proxy({}, { get: () => needExtras });

function needExtras(): never {
  throw new AmbleError("invalid", "this needs amble's extras: first `await amble.loadExtras()`");
}

export class Core {
  readonly heap: Heap;
  readonly #exports: Exports;
  readonly #codecOf: (kind: string) => Codec;
  readonly #error: number;

  private constructor(
    instance: WebAssembly.Instance,
    readonly callbacks: Callbacks,
  ) {
    this.#exports = instance.exports as unknown as Exports;
    this.#exports._initialize?.();
    this.heap = new Heap(this.#exports);
    this.#codecOf = codecsOn(this.heap);
    this.#error = this.heap.allocate(structs.amble_error.size);
  }

  /** @internal */
  static async instantiate(module: WebAssembly.Module): Promise<Core> {
    const callbacks = new Callbacks(() => core.heap);
    const imports = {
      amble: { look_down: callbacks.lookDown },
      wasi_snapshot_preview1: NO_SYSTEM,
      placeholder: PLACEHOLDERS,
    };
    const instance = await WebAssembly.instantiate(module, imports);
    const core: Core = new Core(instance, callbacks);
    return core;
  }

  /** @internal */
  async link(extras: WebAssembly.Module): Promise<void> {
    const primary = this.#exports as unknown as WebAssembly.ModuleImports;
    await WebAssembly.instantiate(extras, { primary });
  }

  /** Throws the function's error, or what a height function threw on the way. */
  call<Name extends keyof Functions>(
    name: Name,
    ...values: Parameters<Functions[Name]>
  ): ReturnType<Functions[Name]> {
    return this.heap.scope(() => this.#invoke(name, values)) as ReturnType<Functions[Name]>;
  }

  /** As `call`, for a function that makes something, which `undo` unmakes if a callback threw. */
  make<Name extends keyof Functions>(
    undo: (made: ReturnType<Functions[Name]>) => unknown,
    name: Name,
    ...values: Parameters<Functions[Name]>
  ): ReturnType<Functions[Name]> {
    return this.heap.scope(() => this.#invoke(name, values, undo)) as ReturnType<Functions[Name]>;
  }

  /** Copies values into a C array that lasts until the end of the heap's scope. */
  array<K extends Kind>(
    kind: K,
    values: ArrayLike<K extends keyof Types ? Input<Types[K]> : unknown>,
    label: string,
  ): number {
    const codec = this.#codecOf(kind);
    const given = this.#detachedFromHeap(values);
    const address = this.heap.scratch(codec.size * given.length);
    if (kind === "f32" && given instanceof Float32Array)
      this.heap.floats(address, given.length).set(given);
    else
      for (let i = 0; i < given.length; i++) codec.write(address + i * codec.size, given[i], label);
    return address;
  }

  /** A view on the module's own memory would be emptied if making room for its copy grew that. */
  #detachedFromHeap(values: ArrayLike<unknown>): ArrayLike<unknown> {
    const isOurs = values instanceof Float32Array && values.buffer === this.heap.bytes.buffer;
    return isOurs ? values.slice() : values;
  }

  #invoke(name: keyof Functions, values: unknown[], undo?: (made: never) => unknown): unknown {
    const { takes, gives, result, fails } = functions[name];
    const codec = this.#codecOf(gives);
    const raw = takes.map(([label, kind], i) => this.#argument(kind, values[i], label));
    const out = result === "pointer" || codec.scalar ? 0 : this.#blank(gives);
    if (out && result === "filled") raw.push(out);
    else if (out) raw.unshift(out);
    if (fails) raw.push(this.#error);

    const returned = (this.#exports[name] as Exported)(...raw);
    const failed = fails && !returned;
    const thrown = this.callbacks.takeThrown();
    if (thrown && !failed) undo?.(returned as never);
    if (thrown) throw thrown.value;
    if (failed) throw this.#lastError();
    if (result === "pointer") return returned ? codec.read(Number(returned)) : undefined;
    return codec.scalar ? codec.scalar.fromRaw(returned) : codec.read(out);
  }

  #argument(kind: string, value: unknown, name: string): Raw {
    const codec = this.#codecOf(kind);
    const label = name === "def" ? "options" : name;
    if (codec.scalar) return codec.scalar.toRaw(value, label);
    const address = this.#blank(kind);
    codec.write(address, value, label);
    return address;
  }

  /** A struct with its defaults, or else with its size and zeros. */
  #blank(kind: string): number {
    const address = this.heap.scratch(this.#codecOf(kind).size);
    const layout = kind in structs ? structs[kind as keyof typeof structs] : undefined;
    if (!layout || !("size" in layout.fields)) return address;
    this.heap.data.setUint32(address + layout.fields.size[0], layout.size, true);
    this.#exports[`${kind}_reset`]?.(address);
    return address;
  }

  #lastError(): AmbleError {
    const error = this.#codecOf("amble_error").read(this.#error) as Types["amble_error"];
    return new AmbleError(error.status as Status, inPackageTerms(error.message));
  }
}

/** The items from index 0 until there is none. */
export function listFrom<T>(itemAt: (index: number) => T | undefined): T[] {
  const items: T[] = [];
  for (let item = itemAt(0); item !== undefined; item = itemAt(items.length)) items.push(item);
  return items;
}
