// The tarball, as a user gets it: in an empty project, running the README's own examples and
// the programs that were written for each release.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const BYTE_LIMITS = { "amble.wasm": 300_000, "extras.wasm": 175_000 };

const web = fileURLToPath(new URL("..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "amble-"));
after(() => rmSync(project, { recursive: true }));

const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
const install = (...names) => run("npm", "install", "--offline", "--no-audit", ...names);

function compile(name, ...flags) {
  const strict = ["--strict", "--target", "es2022", "--module", "nodenext"];
  run(process.execPath, join(web, "node_modules/typescript/bin/tsc"), ...strict, ...flags, name);
}

function installThree() {
  const linked = ["three", "@types/three"].map((name) => join(web, "node_modules", name));
  install("--install-links=false", "--ignore-scripts", ...linked);
}

const readme = readFileSync(join(web, "README.md"), "utf8");
const [withThree, plain] = [...readme.matchAll(/```ts\n(.*?)```/gs)].map((match) => match[1]);
write("package.json", '{ "type": "module" }');
install(run("npm", "pack", "--silent", web).trim());

test("it type-checks without the DOM's types or three.js, and walks a body", () => {
  const strictness = `declare const console: { log(text: string): void };
    // @ts-expect-error: there is no such body
    () => amble.rig("dragon");`;
  write("plain.ts", plain + strictness);
  compile("plain.ts", "--lib", "es2022");
  assert.ok(Number(/walked (\S+) m/.exec(run(process.execPath, "plain.js"))[1]) > 5);
});

test("with three.js, the adapter type-checks and walks a model", () => {
  installThree();
  write("animate.ts", withThree);
  compile("animate.ts", "--skipLibCheck");
  write("figure.js", readFileSync(join(web, "test/figure.mjs")));
  write(
    "main.js",
    `import { BoxGeometry, Mesh } from "three";
    import { animate } from "./animate.js";
    import { figure } from "./figure.js";
    const model = figure();
    (await animate(model, new Mesh(new BoxGeometry(20, 0.1, 20))))(3);
    console.log(String(model.position.length()));`,
  );
  assert.ok(Number(run(process.execPath, "main.js")) > 1.5);
});

const promises = join(web, "../tests/promises");
const releases = readdirSync(promises).filter((name) => existsSync(join(promises, name, "npm")));
assert.ok(releases.includes("0.1.0"));
for (const release of releases)
  test(`the program that was written for ${release} still compiles and works`, () => {
    installThree();
    cpSync(join(promises, release, "npm"), join(project, release), { recursive: true });
    const node = ["--types", "node", "--typeRoots", join(web, "node_modules/@types")];
    compile(`${release}/program.ts`, "--skipLibCheck", ...node);
    run(process.execPath, `${release}/program.js`);
  });

for (const [name, limit] of Object.entries(BYTE_LIMITS))
  test(`${name} has under ${limit} bytes`, (t) => {
    const { size } = statSync(join(project, "node_modules/amble/dist", name));
    t.diagnostic(`${name}: ${size} bytes`);
    assert.ok(size < limit);
  });

test("its version is the library's", () => {
  const { version } = JSON.parse(readFileSync(join(web, "package.json"), "utf8"));
  const ask = 'import("amble").then((m) => m.loadAmble()).then((a) => console.log(a.version))';
  assert.equal(run(process.execPath, "-e", ask).trim(), version);
});
