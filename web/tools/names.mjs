// For scripts/promises.py: node tools/names.mjs PROGRAM.ts... prints, as JSON, what the package
// exports with each type's members, and which of those none of the programs uses.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const root = fileURLToPath(new URL("..", import.meta.url));
/** @type {Record<string, string | Record<string, string>>} */
const entries = JSON.parse(readFileSync(`${root}package.json`, "utf8")).exports;

/** @param {string} built */
function sourceOf(built) {
  return root + built.replace("dist", "src").replace(/\.js$/, ".ts");
}

const modules = Object.entries(entries).flatMap(([entry, target]) =>
  Object.entries(typeof target === "string" ? {} : target)
    .filter(([condition]) => condition !== "types")
    .map(([condition, built]) => ({
      name: `amble${entry.slice(1)}${condition === "default" ? "" : ` (${condition})`}`,
      source: sourceOf(built),
      withMembers: condition === "default",
    })),
);
const users = process.argv.slice(2);
const program = ts.createProgram([...modules.map(({ source }) => source), ...users], {
  module: ts.ModuleKind.NodeNext,
  lib: ["lib.es2022.d.ts"],
  types: [],
  strict: true,
  paths: Object.fromEntries(modules.map(({ name, source }) => [name, [source]])),
});
const checker = program.getTypeChecker();

/** @param {ts.Symbol} symbol */
function meaningOf(symbol) {
  return symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

/**
 * A key in braces stands for a member of the type that is being written out, or taken apart.
 * @param {ts.Identifier} name
 */
function symbolOf(name) {
  const holder = name.parent.parent;
  const isKey = ts.isObjectLiteralElement(name.parent) && name.parent.name === name;
  if (isKey && ts.isObjectLiteralExpression(holder))
    return checker.getContextualType(holder)?.getNonNullableType().getProperty(name.text);
  if (ts.isObjectBindingPattern(holder))
    return checker.getTypeAtLocation(holder).getProperty(name.text);
  return checker.getSymbolAtLocation(name);
}

/** Declarations, and the texts of strings. @type {Set<unknown>} */
const used = new Set();

/** @param {ts.Node} node */
function noteUses(node) {
  const symbol = ts.isIdentifier(node) ? symbolOf(node) : undefined;
  if (symbol) used.add(meaningOf(symbol).declarations?.[0]);
  if (ts.isStringLiteral(node)) used.add(node.text);
  node.forEachChild(noteUses);
}

for (const user of users) program.getSourceFile(user)?.forEachChild(noteUses);

/** @type {{ names: Record<string, string>, unused: string[] }} */
const report = { names: {}, unused: [] };

/** @param {string} name @param {string} kind @param {boolean} isUsed */
function list(name, kind, isUsed) {
  report.names[name] = kind;
  if (!isUsed) report.unused.push(name);
}

/** @param {ts.Symbol} member */
function isPublic(member) {
  const declaration = member.declarations?.[0];
  return (
    declaration?.getSourceFile().fileName.startsWith(`${root}src`) &&
    !member.name.startsWith("#") &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
    !member.getJsDocTags().some((tag) => tag.name === "internal")
  );
}

/** @param {string} name @param {ts.Type} type */
function listMembers(name, type) {
  for (const choice of type.isUnion() ? type.types : []) {
    if (choice.isStringLiteral())
      list(`${name} "${choice.value}"`, "choice", used.has(choice.value));
  }
  for (const member of type.getProperties().filter(isPublic)) {
    const kind = member.flags & ts.SymbolFlags.Method ? "method" : "property";
    const optional = member.flags & ts.SymbolFlags.Optional ? "optional " : "";
    list(`${name}.${member.name}`, optional + kind, used.has(member.declarations?.[0]));
  }
}

for (const entry of Object.keys(entries).map((path) => `amble${path.slice(1)}`))
  list(entry, "entry", used.has(entry));
for (const { name, source, withMembers } of modules) {
  const file = program.getSourceFile(source);
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`${source} is not a module`);
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = meaningOf(exported);
    const isTypeOnly = exported.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    const isValue = symbol.flags & ts.SymbolFlags.Value && !isTypeOnly;
    const isUsed = !withMembers || used.has(symbol.declarations?.[0]);
    list(`${name} ${exported.name}`, isValue ? "value" : "type", isUsed);
    if (withMembers)
      listMembers(`${name} ${exported.name}`, checker.getDeclaredTypeOfSymbol(symbol));
  }
}
console.log(JSON.stringify(report));
