// Prints what the package exports, with each type's members, for scripts/promises.py.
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
const program = ts.createProgram(
  modules.map(({ source }) => source),
  { module: ts.ModuleKind.NodeNext, lib: ["lib.es2022.d.ts"], types: [], strict: true },
);
const checker = program.getTypeChecker();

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
function printMembers(name, type) {
  for (const choice of type.isUnion() ? type.types : []) {
    if (choice.isStringLiteral()) console.log(`${name} "${choice.value}": choice`);
  }
  for (const member of type.getProperties().filter(isPublic)) {
    const kind = member.flags & ts.SymbolFlags.Method ? "method" : "property";
    const isOptional = member.flags & ts.SymbolFlags.Optional;
    console.log(`${name}.${member.name}: ${isOptional ? "optional " : ""}${kind}`);
  }
}

for (const entry of Object.keys(entries)) console.log(`amble${entry.slice(1)}: entry`);
for (const { name, source, withMembers } of modules) {
  const file = program.getSourceFile(source);
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`${source} is not a module`);
  for (const exported of checker.getExportsOfModule(module)) {
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
    const isTypeOnly = exported.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration);
    const isValue = symbol.flags & ts.SymbolFlags.Value && !isTypeOnly;
    console.log(`${name} ${exported.name}: ${isValue ? "value" : "type"}`);
    if (withMembers) printMembers(`${name} ${exported.name}`, checker.getDeclaredTypeOfSymbol(symbol));
  }
}
