/** Materials made from the desktop renderer's own shaders, so that both have one look. */
import {
  GLSL3,
  type IUniform,
  Matrix4,
  RawShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";

import common from "../../../../src/render/shaders/common.glsl";

const PRECISIONS = ["float", "int", "sampler2D", "sampler3D", "sampler2DShadow"]
  .map((type) => `precision highp ${type};\n`)
  .join("");

const vector = (x = 0, y = 0, z = 0) => ({ value: new Vector3(x, y, z) });
const map = (): IUniform<Texture | null> => ({ value: null });

/** What common.glsl declares. The light is that of src/render/daylight.c, for a sun 30° high. */
export const frame = {
  world_to_clip: { value: new Matrix4() },
  world_to_shadow: { value: new Matrix4() },
  eye: vector(),
  view_right: vector(),
  view_up: vector(),
  view_forward: vector(),
  viewport: { value: new Vector2() },
  focal_length: { value: 1 },
  haze_density: { value: 0 },
  clear_air: { value: 0 },
  body_size: { value: 1 },
  body_brightness: { value: 1 },
  to_sun: vector(-0.2676, 0.5, 0.8236),
  sun_light: vector(3.07, 2.48, 1.72),
  sky_light: vector(0.32, 0.43, 0.66),
  bounce_light: vector(0.371, 0.317, 0.167),
  zenith_color: vector(0.06, 0.25, 0.85),
  horizon_color: vector(0.74, 0.92, 1.16),
  glow_color: vector(0.99, 0.69, 0.3),
  shadow_texel: { value: 1 },
  shadow_width: { value: 1 },
  shadow_depth: { value: 1 },
  to_landscape: { value: new Vector4() },
  to_contact: { value: new Vector4() },
  pattern_shift: { value: new Vector2() },
  grain_map: map(),
  patch_map: map(),
  skyline_map: map(),
  landscape_map: map(),
  shadow_map: map(),
  shadow_depth_map: map(),
  contact_map: map(),
};

/** three.js sets loose uniforms by name, so no layout has to be kept in step. */
function withLooseUniforms(source: string): string {
  return source.replace(/layout\(std140\) uniform \w+ \{([^}]*)\};/, (_, members: string) =>
    members.replace(/^ +(?=\w)/gm, "uniform "),
  );
}

/** Lets a macro of the same name stand in for an attribute. */
function withOptionalInputs(source: string): string {
  return source.replace(/^layout\(location = \d+\) (in \w+ (\w+);)/gm, "#ifndef $2\n$1\n#endif\n");
}

export interface Recipe {
  vertex: string;
  fragment: string;
  options?: string[];
  uniforms?: Record<string, IUniform>;
}

export function createMaterial(recipe: Recipe): RawShaderMaterial {
  // Flat varyings are slow where WebGL runs on Metal or Direct3D, and would make tints jagged.
  const shared = `#define flat\n${PRECISIONS}${withLooseUniforms(common)}`;
  return new RawShaderMaterial({
    glslVersion: GLSL3,
    defines: Object.fromEntries((recipe.options ?? []).map((option) => [option, 1])),
    uniforms: { ...frame, ...recipe.uniforms },
    vertexShader: `#define VERTEX\n#define VARYING out\n${shared}${withOptionalInputs(recipe.vertex)}`,
    fragmentShader: `#define VARYING in\n${shared}${recipe.fragment}`,
  });
}
