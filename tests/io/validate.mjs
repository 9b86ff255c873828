// Runs Khronos's glTF validator on every GLB that test_bake makes, or that a folder holds.
// A warning fails too.
// Usage: npm ci --prefix tests/io && node tests/io/validate.mjs build/tests/test_bake
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import validator from "gltf-validator";

const WARNING = 1; // errors are 0, and mere remarks are above
// A skinned mesh stays below its walker on purpose: viewers cull it by where its node is.
const options = { ignoredIssues: ["NODE_SKINNED_MESH_NON_ROOT"] };

const folder = mkdtempSync(join(tmpdir(), "amble-bakes-"));
try {
  const source = process.argv[2];
  if (statSync(source).isDirectory()) cpSync(source, folder, { recursive: true });
  else execFileSync(source, [folder], { stdio: "inherit" });
  const names = readdirSync(folder);
  let faults = 0;
  for (const name of names) {
    const bytes = new Uint8Array(readFileSync(join(folder, name)));
    const report = await validator.validateBytes(bytes, options);
    for (const issue of report.issues.messages.filter(({ severity }) => severity <= WARNING)) {
      console.error(`${name}: ${issue.pointer ?? issue.offset}: ${issue.message}`);
      faults++;
    }
  }
  console.log(`${names.length} bakes validated, ${faults} errors and warnings`);
  process.exitCode = names.length > 0 && faults === 0 ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
