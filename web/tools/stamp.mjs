// Copies the two modules to dist, each with a section that names it and its build, and tells the
// TypeScript which build that is: node tools/stamp.mjs FOLDER_OF_MODULES
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SECTION = "amble";
const CUSTOM_SECTION_ID = 0;

/**
 * WebAssembly writes a length under 128 as one byte.
 * @type {(bytes: Buffer) => Buffer}
 */
const withLength = (bytes) => Buffer.concat([Buffer.of(bytes.length), bytes]);

/** @type {(text: string) => Buffer} */
function section(text) {
  const contents = Buffer.concat([withLength(Buffer.from(SECTION)), Buffer.from(text)]);
  return Buffer.concat([Buffer.of(CUSTOM_SECTION_ID), withLength(contents)]);
}

const [folder = ""] = process.argv.slice(2);
const modules = ["amble.wasm", "extras.wasm"].map((name) => ({
  name,
  bytes: readFileSync(join(folder, name)),
}));
const build = createHash("sha256")
  .update(Buffer.concat(modules.map(({ bytes }) => bytes)))
  .digest("hex");

const dist = new URL("../dist/", import.meta.url);
mkdirSync(dist, { recursive: true });
for (const { name, bytes } of modules)
  writeFileSync(new URL(name, dist), Buffer.concat([bytes, section(`${name} ${build}`)]));
writeFileSync(
  new URL("../src/stamp.ts", import.meta.url),
  `// Written by tools/stamp.mjs.
export const SECTION = "${SECTION}";
export const BUILD = "${build}";
`,
);
