/** The three.js adapter: `amble/three`. */
export { groundFromObject } from "./ground.js";
export { ModelWalker, type ModelWalkerOptions } from "./model-walker.js";
export { rigFromModel, type ModelRig } from "./skeleton.js";
