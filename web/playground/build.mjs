// Bundles the playground into dist/. With --serve PORT it then serves that on this machine alone.
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import * as esbuild from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const LICENCES = {
  amble: "../../LICENSE",
  "three.js": "node_modules/three/LICENSE",
  meshoptimizer: "node_modules/meshoptimizer/LICENSE.md",
  Inter: "node_modules/@fontsource-variable/inter/LICENSE",
  "Draco, by the Draco Authors": "node_modules/typescript/LICENSE.txt", // both are Apache 2.0
};

// The decoder's script runs in a worker, so it is carried as data and not bundled as code.
const dracoAsData = {
  name: "draco-as-data",
  setup(build) {
    build.onLoad({ filter: /draco_wasm_wrapper\.js$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: "dataurl",
    }));
  },
};

async function writeLicences() {
  const texts = Object.entries(LICENCES).map(
    async ([name, path]) => `==== ${name}\n\n${await readFile(here(path), "utf8")}`,
  );
  await writeFile(here("dist/licences.txt"), (await Promise.all(texts)).join("\n\n"));
}

const { values } = parseArgs({ options: { serve: { type: "string" } } });
const context = await esbuild.context({
  absWorkingDir: here("."),
  entryPoints: { main: "src/main.ts", style: "src/style.css", index: "index.html" },
  outdir: "dist",
  bundle: true,
  minify: true,
  target: ["es2022"],
  // A plain script with all its data inside needs nothing of its host, and even opens from a disk.
  format: "iife",
  define: { "import.meta.url": "document.baseURI" },
  loader: { ".html": "copy", ".glsl": "text", ".wasm": "dataurl", ".woff2": "dataurl" },
  alias: { three: "three" }, // one copy, for the adapter too
  plugins: [dracoAsData],
  logLevel: "warning",
});
await context.rebuild();
await writeLicences();
console.log(`To publish it, copy ${here("dist")} to any static host.`);

if (values.serve === undefined) {
  await context.dispose();
} else {
  const port = values.serve === "" ? undefined : Number(values.serve);
  try {
    const server = await context.serve({ host: "127.0.0.1", port, servedir: here("dist") });
    console.log(`Serving the playground at http://127.0.0.1:${server.port}/ until Ctrl+C`);
  } catch (error) {
    console.error(`Cannot serve the playground: ${error.message}`);
    process.exit(1);
  }
}
