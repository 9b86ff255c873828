// What build.mjs makes of files that are not code.
declare module "*.glsl" {
  const source: string;
  export default source;
}
declare module "*.wasm" {
  const dataUrl: string;
  export default dataUrl;
}
declare module "*/draco_wasm_wrapper.js" {
  const dataUrl: string;
  export default dataUrl;
}
