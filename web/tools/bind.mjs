// Writes src/abi.ts, the layout and type of all that the package uses of the headers, and the
// linker's list of the functions that it calls: node tools/bind.mjs COMPILER EXPORTS_FILE
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { readHeaders } from "./headers.mjs";

/** @import { Enum, Signature, Struct } from "./headers.mjs" */

const [compiler = "", exportsFile = ""] = process.argv.slice(2);
const sources = fileURLToPath(new URL("../src", import.meta.url));
const headers = readHeaders(compiler);

/** @type {Record<string, [kind: string, typescript: string]>} */
const SCALARS = {
  _Bool: ["bool", "boolean"],
  bool: ["bool", "boolean"],
  int: ["i32", "number"],
  uint16_t: ["u16", "number"],
  uint32_t: ["u32", "number"],
  size_t: ["u32", "number"],
  amble_walker: ["u64", "bigint"],
  float: ["f32", "number"],
  double: ["f64", "number"],
  "const char *": ["string", "string"],
  amble_matrix: ["matrix", "Float32Array"],
  void: ["void", "undefined"],
};

/** @type {(name: string) => string} */
const camelCase = (name) => name.replace(/_./g, (pair) => pair.slice(1).toUpperCase());
/** @type {(type: string) => boolean} */
const isNamed = (type) => [...headers.structs, ...headers.enums].some(({ name }) => name === type);

/** @type {(type: string) => [kind: string, typescript: string]} */
function translate(type) {
  const array = /^(\w+) ?\[(\d+)\]$/.exec(type);
  if (array?.[1] === "char") return ["text", "string"];
  if (array?.[1]) return [`${translate(array[1])[0]}[${array[2] ?? ""}]`, "number[]"];
  if (SCALARS[type]) return SCALARS[type];
  if (isNamed(type)) return [type, `Types["${type}"]`];
  if (/\*|_callback$/.test(type)) return ["u32", "number"];
  throw new Error(`the C type "${type}" has no translation`);
}

/**
 * The struct behind a pointer, unless the pointer is to an array or an opaque object.
 * @type {(type: string) => string | undefined}
 */
function pointee(type) {
  const name = /^(?:const )?(\w+) \*$/.exec(type)?.[1] ?? "";
  const isArray = ["amble_matrix", "amble_transform", "amble_vertex"].includes(name);
  return isNamed(name) && !isArray ? name : undefined;
}

/**
 * AMBLE_EVENT_LIFT_OFF is "lift-off", at the index of its value.
 * @type {(type: Enum) => string[]}
 */
function enumNames({ constants }) {
  let prefix = constants[0]?.name.replace(/[^_]*$/, "") ?? "";
  while (!constants.every(({ name }) => name.startsWith(prefix)))
    prefix = prefix.replace(/[^_]*_$/, "");
  /** @type {string[]} */
  const names = [];
  for (const { name, value } of constants)
    names[value] = name.slice(prefix.length).toLowerCase().replaceAll("_", "-");
  return names;
}

/** @type {(struct: Struct) => [layout: object, type: string]} */
function bindStruct({ size, fields }) {
  const bound = fields.map(({ name, type, offset }) => {
    const [kind, typescript] = translate(type);
    return { name: camelCase(name), kind, typescript, offset };
  });
  return [
    { size, fields: Object.fromEntries(bound.map((f) => [f.name, [f.offset, f.kind]])) },
    `{ ${bound.map((field) => `${field.name}: ${field.typescript}`).join("; ")} }`,
  ];
}

/**
 * A last amble_error becomes an exception, and a struct that is filled before it the result.
 * @type {(signature: Signature) => [layout: object, type: string]}
 */
function bindFunction({ returns, parameters }) {
  const fails = parameters.at(-1)?.type === "amble_error *";
  const last = fails ? (parameters.at(-2)?.type ?? "") : "";
  const fills = last === "amble_matrix *" ? "amble_matrix" : !/^const/.test(last) && pointee(last);
  const takes = parameters
    .slice(0, parameters.length - Number(fails) - Number(Boolean(fills)))
    .map(({ name, type }) => {
      const given = type.startsWith("const") ? pointee(type) : undefined;
      return [camelCase(name), ...translate(given ?? type)];
    });
  const [kind, typescript] = translate(fills || (pointee(returns) ?? returns));
  const result = fills ? "filled" : pointee(returns) ? "pointer" : "value";
  const isOptional = result === "pointer" || kind === "string";
  const list = takes.map(([name = "", , type = ""]) => `${name}: Input<${type}>`).join(", ");
  return [
    { takes: takes.map((parameter) => parameter.slice(0, 2)), gives: kind, result, fails },
    `(${list}) => ${typescript}${isOptional ? " | undefined" : ""}`,
  ];
}

/** @type {(folder: string) => string} */
function textUnder(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => name !== "abi.ts")
    .map((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? textUnder(path) : readFileSync(path, "utf8");
    })
    .join("\n");
}

const text = textUnder(sources);
const called = headers.functions.filter(({ name }) => text.includes(`"${name}"`));

/** The structs and enums that are named, passed, or part of one that is. */
const used = new Set([
  ...(text.match(/\bamble_\w+/g) ?? []),
  ...called.flatMap(({ returns, parameters }) =>
    [returns, ...parameters.map(({ type }) => type)].map((type) => pointee(type) ?? type),
  ),
]);
for (const name of used)
  for (const { type } of headers.structs.find((struct) => struct.name === name)?.fields ?? [])
    used.add(type);
used.delete("amble_matrix");

/** @type {<T extends { name: string }>(items: T[], bind: (item: T) => [object, string]) => [string, string]} */
function listed(items, bind) {
  const bound = items.map((item) => /** @type {const} */ ([item.name, ...bind(item)]));
  return [
    bound.map(([name, layout]) => `  ${name}: ${JSON.stringify(layout)},`).join("\n"),
    bound.map(([name, , type]) => `  ${name}: ${type};`).join("\n"),
  ];
}

const [structs, structTypes] = listed(
  headers.structs.filter(({ name }) => used.has(name)),
  bindStruct,
);
const [enums, enumTypes] = listed(
  headers.enums.filter(({ name }) => used.has(name)),
  (type) => [enumNames(type), `"${enumNames(type).join('" | "')}"`],
);
const [functions, functionTypes] = listed(called, bindFunction);

writeFileSync(
  join(sources, "abi.ts"),
  `// Written by tools/bind.mjs from the public headers.
import type { Input, Signature } from "./binding/signature.js";

export const structs = {\n${structs}\n} as const;
export const enums = {\n${enums}\n} as const;
export const functions: Record<keyof Functions, Signature> = {\n${functions}\n};
export interface Types {\n${structTypes}\n${enumTypes}\n}
export interface Functions {\n${functionTypes}\n}
`,
);
const exported = ["malloc", "free", ...called.map(({ name }) => name)];
writeFileSync(exportsFile, exported.map((name) => `--export=${name}\n`).join(""));
