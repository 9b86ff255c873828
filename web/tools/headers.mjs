// What Clang says of amble's public headers, compiled for WebAssembly.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

/**
 * @typedef {{ kind: string, name?: string, value?: string, storageClass?: string,
 *             type?: { qualType: string }, inner?: Node[] }} Node
 * @typedef {{ name: string, type: string }} Member
 * @typedef {{ name: string, size: number, fields: (Member & { offset: number })[] }} Struct
 * @typedef {{ name: string, constants: { name: string, value: number }[] }} Enum
 * @typedef {{ name: string, returns: string, parameters: Member[] }} Signature
 * @typedef {{ structs: Struct[], enums: Enum[], functions: Signature[] }} Headers
 */

const include = fileURLToPath(new URL("../../include", import.meta.url));

/** @type {(compiler: string, source: string) => Node[]} */
function parse(compiler, source) {
  const flags = ["--target=wasm32-wasi", "-I", include, "-fsyntax-only", "-xc", "-"];
  const json = execFileSync(compiler, [...flags, "-Xclang", "-ast-dump=json"], {
    input: `#include <amble/amble.h>\n${source}`,
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  /** @type {unknown} */
  const unit = JSON.parse(json);
  return /** @type {Node} */ (unit).inner ?? [];
}

/** @type {(node: Node, kind: string) => Member[]} */
function membersOf(node, kind) {
  return (node.inner ?? [])
    .filter((member) => member.kind === kind)
    .map((member) => ({ name: member.name ?? "", type: member.type?.qualType ?? "" }));
}

/** @type {(node: Node) => number} */
function valueIn(node) {
  const [first] = node.inner ?? [];
  return node.value === undefined && first ? valueIn(first) : Number(node.value);
}

/**
 * Has the compiler work out constant expressions, as the values of an enum.
 * @type {(compiler: string, expressions: string[]) => (expression: string) => number}
 */
function evaluate(compiler, expressions) {
  const constants = expressions.map((expression, i) => `value_${i} = ${expression}`);
  const values = parse(compiler, `enum { ${constants.join(",")} };`).at(-1)?.inner ?? [];
  return (expression) => valueIn(values[expressions.indexOf(expression)] ?? { kind: "" });
}

/** @type {(compiler: string) => Headers} */
export function readHeaders(compiler) {
  const nodes = parse(compiler, "").filter((node) => node.name?.startsWith("amble_"));
  /** @type {(kind: string, memberKind: string) => (Member & { members: Member[] })[]} */
  const declared = (kind, memberKind) =>
    nodes
      .filter((node) => node.kind === kind && node.inner && node.storageClass !== "static")
      .map((node) => ({
        name: node.name ?? "",
        type: node.type?.qualType ?? "",
        members: membersOf(node, memberKind),
      }));
  const structs = declared("RecordDecl", "FieldDecl");
  const enums = declared("EnumDecl", "EnumConstantDecl");
  const valueOf = evaluate(compiler, [
    ...structs.flatMap(({ name, members }) => [
      `sizeof(${name})`,
      ...members.map((field) => `offsetof(${name}, ${field.name})`),
    ]),
    ...enums.flatMap(({ members }) => members.map((constant) => constant.name)),
  ]);
  return {
    structs: structs.map(({ name, members }) => ({
      name,
      size: valueOf(`sizeof(${name})`),
      fields: members.map((f) => ({ ...f, offset: valueOf(`offsetof(${name}, ${f.name})`) })),
    })),
    enums: enums.map(({ name, members }) => ({
      name,
      constants: members.map((constant) => ({ ...constant, value: valueOf(constant.name) })),
    })),
    functions: declared("FunctionDecl", "ParmVarDecl").map(({ name, type, members }) => ({
      name,
      returns: type.slice(0, type.indexOf("(")).trim(),
      parameters: members,
    })),
  };
}
