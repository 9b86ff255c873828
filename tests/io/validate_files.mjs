// Runs Khronos's glTF validator on the GLBs that it is given. Only errors fail: every skinned bake
// is warned of, since its meshes stay where their source had them, below other nodes.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const ERROR = 0;

for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  for (const issue of report.issues.messages.filter(({ severity }) => severity === ERROR)) {
    console.error(`${path}: ${issue.pointer ?? issue.offset}: ${issue.message}`);
    process.exitCode = 1;
  }
}
