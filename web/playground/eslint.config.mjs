import shared from "../eslint.config.mjs";

// Tests hand functions to the browser, where these exist.
const IN_PAGE =
  "window document atob structuredClone DataTransfer File HTMLCanvasElement OffscreenCanvas";

export default [
  ...shared,
  {
    files: ["test/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(IN_PAGE.split(" ").map((name) => [name, "readonly"])),
    },
  },
];
