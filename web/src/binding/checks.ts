/** WebAssembly turns any value into a number without a word, so what C cannot see is checked here. */
import { AmbleError } from "../error.js";

export const MOST_INT = 2 ** 31 - 1;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

export function refuse(label: string, wanted: string, value: unknown): never {
  throw new AmbleError("invalid", `${label} must be ${wanted}, not ${describe(value)}`);
}

export function number(value: unknown, label: string): number {
  return typeof value === "number" ? value : refuse(label, "a number", value);
}

export function finite(value: unknown, label: string): number {
  return Number.isFinite(value) ? (value as number) : refuse(label, "a finite number", value);
}

export function whole(value: unknown, label: string, low: number, high: number): number {
  if (!Number.isInteger(value)) refuse(label, "a whole number", value);
  const given = value as number;
  return given >= low && given <= high ? given : refuse(label, `from ${low} to ${high}`, value);
}

export function object<T>(value: T, label: string): T & Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    refuse(label, "an object", value);
  return value as T & Record<string, unknown>;
}

/** Refuses a field that is not known, since it is most likely a slip. */
export function options<T>(value: T, label: string, known: readonly (keyof T & string)[]): T {
  for (const key of Object.keys(object(value, label)))
    if (!(known as readonly string[]).includes(key))
      throw new AmbleError("invalid", `${label} has no "${key}"; there are: ${known.join(", ")}`);
  return value;
}

/** Less its fields that are undefined, which would hide those that it is spread over. */
export function defined<T extends object>(value: T, label: string): T {
  const fields = Object.entries(object(value, label));
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined)) as T;
}

export function list<T>(value: readonly T[], label: string): readonly T[] {
  const given: unknown = value;
  return Array.isArray(given) ? value : refuse(label, "an array", value);
}

/** How many items of `width` numbers an array holds, which must be `wanted` if that is given. */
export function count(values: unknown, label: string, width: number, wanted?: number): number {
  const isTyped = ArrayBuffer.isView(values) && !(values instanceof DataView);
  if (!isTyped && !Array.isArray(values)) refuse(label, "an array of numbers", values);
  const { length } = values as ArrayLike<unknown>;
  if (wanted === undefined ? length % width === 0 : length === wanted * width)
    return length / width;
  const needed = wanted === undefined ? `a multiple of ${width}` : wanted * width;
  throw new AmbleError("invalid", `${label} has ${length} numbers, and needs ${needed}`);
}
