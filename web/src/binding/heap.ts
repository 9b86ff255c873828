/** The module's memory. Growing it empties every view, so views are made or checked at each use. */
import { AmbleError } from "../error.js";

export interface HeapExports {
  memory: { readonly buffer: ArrayBuffer };
  malloc(bytes: number): number;
  free(address: number): void;
}

const MOST_BYTES = 2 ** 31 - 1;
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Heap {
  readonly #exports: HeapExports;
  readonly #scratch: number[] = [];
  #bytes: Uint8Array;
  #data: DataView;

  constructor(exports: HeapExports) {
    this.#exports = exports;
    this.#bytes = new Uint8Array(exports.memory.buffer);
    this.#data = new DataView(exports.memory.buffer);
  }

  get bytes(): Uint8Array {
    this.#refresh();
    return this.#bytes;
  }

  get data(): DataView {
    this.#refresh();
    return this.#data;
  }

  /** Gives `last` again for as long as it is still this view. */
  floats(address: number, length: number, last?: Float32Array): Float32Array {
    if (last?.byteOffset === address && last.length === length) return last;
    return new Float32Array(this.bytes.buffer, address, length);
  }

  allocate(bytes: number): number {
    const address = bytes <= MOST_BYTES ? this.#exports.malloc(Math.max(bytes, 1)) : 0;
    if (address === 0) throw new AmbleError("out-of-memory", `out of memory for ${bytes} bytes`);
    return address;
  }

  free(address: number): void {
    this.#exports.free(address);
  }

  /** Frees what `work` takes from `scratch`, however it ends. */
  scope<T>(work: () => T): T {
    const kept = this.#scratch.length;
    try {
      return work();
    } finally {
      while (this.#scratch.length > kept) this.free(this.#scratch.pop() ?? 0);
    }
  }

  /** Zeroed memory that lasts until the end of the scope. */
  scratch(bytes: number): number {
    const address = this.allocate(bytes);
    this.#scratch.push(address);
    this.bytes.fill(0, address, address + bytes);
    return address;
  }

  scratchCopy(bytes: Uint8Array, padding = 0): number {
    const address = this.scratch(bytes.length + padding);
    this.bytes.set(bytes, address);
    return address;
  }

  scratchText(text: string): number {
    return this.scratchCopy(encoder.encode(text), 1);
  }

  text(address: number): string {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  #refresh(): void {
    if (this.#bytes.length > 0) return;
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#data = new DataView(this.#exports.memory.buffer);
  }
}
