/** Checks that the browser has what the playground needs, before any of the rest runs. */
import { element, messageOf, setCurtain } from "./ui/page.ts";

const NO_WEBGL =
  "The playground draws with WebGL 2, which this browser lacks or has turned off. " +
  "Turn on graphics acceleration in its settings, or try another browser.";
const NO_SIMD =
  "amble needs WebAssembly with SIMD, which this browser lacks or has turned off. " +
  "Chrome 91, Firefox 89, Safari 16.4 and their later versions have it.";

/** A module that only declares the type of a function that gives a vector. */
const SIMD_PROBE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);

async function main(): Promise<void> {
  if (typeof WebAssembly === "undefined" || !WebAssembly.validate(SIMD_PROBE)) {
    setCurtain(NO_SIMD);
    return;
  }
  const canvas = element("view") as HTMLCanvasElement;
  const context = canvas.getContext("webgl2", { alpha: false });
  if (!context) {
    setCurtain(NO_WEBGL);
    return;
  }
  const { start } = await import("./start.ts");
  await start(canvas, context);
}

main().catch((error: unknown) => {
  setCurtain(`The playground could not start: ${messageOf(error)}`);
  throw error;
});
