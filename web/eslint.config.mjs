import js from "@eslint/js";
import typescript from "typescript-eslint";

const NODE_GLOBALS = [
  "Buffer",
  "URL",
  "Response",
  "WebAssembly",
  "console",
  "performance",
  "process",
];

export default [
  { ignores: ["dist", "playground", "src/abi.ts"] },
  js.configs.recommended,
  {
    files: ["**/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(NODE_GLOBALS.map((name) => [name, "readonly"])),
    },
  },
  ...typescript.config({
    files: ["**/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  }),
];
