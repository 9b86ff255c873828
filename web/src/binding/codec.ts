/** Turns values into C's and back, by the layouts that the compiler gave. */
import { enums, structs } from "../abi.js";
import * as check from "./checks.js";
import type { Heap } from "./heap.js";

/** A number as WebAssembly passes it. */
export type Raw = number | bigint;

export interface Codec {
  size: number;
  read(address: number): unknown;
  write(address: number, value: unknown, label: string): void;
  /** Only what travels in a register has these. The rest is passed by its address. */
  scalar?: Scalar;
}

interface Scalar {
  toRaw(value: unknown, label: string): Raw;
  fromRaw(raw: Raw): unknown;
}

type NumberType = "Uint8" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64";

interface Storage {
  size: number;
  get(data: DataView, address: number): Raw;
  set(data: DataView, address: number, raw: Raw): void;
}

interface Layout {
  size: number;
  fields: Record<string, readonly [offset: number, kind: string]>;
}

export const MATRIX_FLOATS = 12;

function stored(size: number, type: NumberType): Storage {
  const [getter, setter] = [`get${type}`, `set${type}`] as const;
  return {
    size,
    get: (data, address) => data[getter](address, true),
    set: (data, address, raw) => data[setter](address, Number(raw), true),
  };
}

const STORAGE = {
  u8: stored(1, "Uint8"),
  u16: stored(2, "Uint16"),
  i32: stored(4, "Int32"),
  u32: stored(4, "Uint32"),
  f32: stored(4, "Float32"),
  f64: stored(8, "Float64"),
  u64: {
    size: 8,
    get: (data, address) => data.getBigUint64(address, true),
    set: (data, address, raw) => data.setBigUint64(address, BigInt(raw), true),
  } satisfies Storage,
};

function scalar(
  heap: Heap,
  storage: Storage,
  toRaw: Scalar["toRaw"],
  fromRaw: Scalar["fromRaw"] = (raw) => raw,
): Codec {
  return {
    size: storage.size,
    read: (address) => fromRaw(storage.get(heap.data, address)),
    write(address, value, label) {
      const raw = toRaw(value, label); // first, since a string may grow the memory
      storage.set(heap.data, address, raw);
    },
    scalar: { toRaw, fromRaw },
  };
}

function integer(heap: Heap, storage: Storage, low: number, high: number): Codec {
  return scalar(heap, storage, (value, label) => check.whole(value, label, low, high));
}

function boolean(heap: Heap): Codec {
  const toRaw = (value: unknown, label: string) =>
    typeof value === "boolean" ? Number(value) : check.refuse(label, "true or false", value);
  return scalar(heap, STORAGE.u8, toRaw, Boolean);
}

function string(heap: Heap): Codec {
  const toRaw = (value: unknown, label: string) =>
    typeof value === "string" ? heap.scratchText(value) : check.refuse(label, "a string", value);
  return scalar(heap, STORAGE.u32, toRaw, (raw) => (raw ? heap.text(Number(raw)) : undefined));
}

function enumeration(heap: Heap, names: readonly unknown[]): Codec {
  const toRaw = (value: unknown, label: string) =>
    names.includes(value)
      ? names.indexOf(value)
      : check.refuse(label, `one of ${names.join(", ")}`, value);
  return scalar(heap, STORAGE.i32, toRaw, (raw) => names[Number(raw)]);
}

function array(item: Codec, length: number, collect: (items: unknown[]) => unknown): Codec {
  return {
    size: item.size * length,
    read: (address) =>
      collect(Array.from({ length }, (_, i) => item.read(address + i * item.size))),
    write(address, values, label) {
      check.count(values, label, 1, length);
      for (let i = 0; i < length; i++)
        item.write(address + i * item.size, (values as unknown[])[i], label);
    },
  };
}

function struct(layout: Layout, codecOf: (kind: string) => Codec): Codec {
  const fields = Object.entries(layout.fields)
    .filter(([name]) => name !== "size")
    .map(([name, [offset, kind]]) => ({ name, offset, codec: codecOf(kind) }));
  const names = fields.map(({ name }) => name);
  // A vector has no defaults, and may well be a class with more fields.
  const isVector = "x" in layout.fields;
  return {
    size: layout.size,
    read(address) {
      const value: Record<string, unknown> = {};
      for (const { name, offset, codec } of fields) value[name] = codec.read(address + offset);
      return value;
    },
    write(address, value, label) {
      const given = check.object(value, label);
      if (!isVector) check.options(given, label, names);
      for (const { name, offset, codec } of fields)
        if (isVector || given[name] !== undefined)
          codec.write(address + offset, given[name], isVector ? `${label}.${name}` : name);
    },
  };
}

/** Gives the codec of any kind in abi.ts. */
export function codecsOn(heap: Heap): (kind: string) => Codec {
  const float = scalar(heap, STORAGE.f32, check.number);
  const known: Partial<Record<string, Codec>> = {
    bool: boolean(heap),
    u16: integer(heap, STORAGE.u16, 0, 2 ** 16 - 1),
    i32: integer(heap, STORAGE.i32, -(2 ** 31), 2 ** 31 - 1),
    u32: integer(heap, STORAGE.u32, 0, 2 ** 32 - 1),
    u64: scalar(heap, STORAGE.u64, (id) => id as bigint),
    f32: float,
    f64: scalar(heap, STORAGE.f64, check.number),
    void: scalar(heap, STORAGE.u8, () => 0),
    string: string(heap),
    text: { ...string(heap), read: (address) => heap.text(address) },
    matrix: array(float, MATRIX_FLOATS, (items) => Float32Array.from(items as number[])),
  };
  const make = (kind: string): Codec => {
    if (kind in structs) return struct(structs[kind as keyof typeof structs], codecOf);
    if (kind in enums) return enumeration(heap, enums[kind as keyof typeof enums]);
    const [item = "", length] = kind.split(/[[\]]/);
    return array(codecOf(item), Number(length), (items) => items);
  };
  const codecOf = (kind: string): Codec => (known[kind] ??= make(kind));
  return codecOf;
}
